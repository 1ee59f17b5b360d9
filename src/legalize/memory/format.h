// What a pass tells the lowering of addressed memory (accessor.h): what its addresses mean, and how
// its types lie in memory.
#ifndef SPV2WGSL_LEGALIZE_MEMORY_FORMAT_H_
#define SPV2WGSL_LEGALIZE_MEMORY_FORMAT_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "spirv/instruction.h"

namespace spv2wgsl::legalize::memory {

// Who may write a memory's words.
enum class Sharing : uint8_t {
  kReadOnly,  // A store does nothing.
  kPrivate,
  kWorkgroup,  // It is in the Workgroup storage class.
  kDevice,     // It is in a storage buffer.
};

constexpr bool IsShared(Sharing sharing) {
  return sharing == Sharing::kWorkgroup || sharing == Sharing::kDevice;
}

// An array of 32-bit unsigned integers: a variable, and the indices that lead from it to the array.
struct WordArray {
  Id variable = 0;
  std::vector<Id> path = {};
};

struct Memory {
  // Its addresses, in bytes. Both are multiples of 4. A size of 0 leaves the end open.
  uint64_t first_address = 0;
  uint64_t size = 0;
  Sharing sharing = Sharing::kDevice;
  // Even plain loads and stores of its words are atomic instructions. It must be shared.
  bool is_atomic = false;
  // Called once, at the first access, so that a memory which is not used is not declared.
  std::function<WordArray()> declare;
};

struct AddressFormat {
  uint32_t address_bits = 32;    // Or 64. An address is an unsigned integer.
  std::vector<Memory> memories;  // From 1 to 32, in the order of their addresses.
};

// Bit `i` stands for `AddressFormat::memories[i]`.
using MemorySet = uint32_t;

struct Address {
  Id value = 0;
  MemorySet memories = 0;  // Those that it may point into. The fewer, the shorter the code.
  uint32_t alignment = 1;
  bool is_volatile = false;

  // The same kind of access, elsewhere.
  Address At(Id other) const { return {other, memories, alignment, is_volatile}; }
};

// Where the parts of a value are. Numbers are little-endian, and need not be aligned.
struct Layout {
  enum class Kind : uint8_t {
    kNumber,  // If `size` is twice its width, the upper half is zero.
    kBool,    // An integer of `size` bytes.
    kVector,  // `type` may also be an array of vectors, which holds the lanes in turn.
    kArray,   // Or a matrix.
    kStruct,
  };

  struct Member {
    const Layout* layout;
    uint32_t offset;
  };

  Kind kind = Kind::kNumber;
  Id type = 0;        // Of the value, once it is loaded.
  uint32_t size = 0;  // Of a number or a boolean, in bytes.
  // Of a vector or an array.
  const Layout* element = nullptr;
  uint32_t count = 0;
  uint32_t stride = 0;
  std::vector<Member> members = {};
};

}  // namespace spv2wgsl::legalize::memory

#endif  // SPV2WGSL_LEGALIZE_MEMORY_FORMAT_H_
