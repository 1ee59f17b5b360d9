// Raw memory: one array of words for each space, and loads and stores of any type at any address.
//
//   *(float*)p       bitcast<f32>(memory.words[p >> 2])
//   *(uchar*)p = v   atomicAnd, then atomicOr, since another invocation may own the next byte
#ifndef SPV2WGSL_LEGALIZE_KERNEL_MEMORY_H_
#define SPV2WGSL_LEGALIZE_KERNEL_MEMORY_H_

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/kernel/builder.h"
#include "legalize/kernel/places.h"
#include "legalize/kernel/source.h"
#include "legalize/kernel/spaces.h"
#include "legalize/kernel/types.h"

namespace spv2wgsl::legalize::kernel {

struct Address {
  Id value = 0;  // A u32 of the output.
  SpaceSet spaces = 0;
  uint32_t alignment = 1;
  bool is_volatile = false;

  // The same kind of access, elsewhere.
  Address At(Id other) const { return {other, spaces, alignment, is_volatile}; }
};

class Memory {
 public:
  // Gets a pointer to a word, its space, and the operands. Returns a value, or 0.
  using WordAction = std::function<Id(Id, Space, const Ids&)>;

  // Gives every raw root its address.
  Memory(Source& in, Builder& out, Types& types, const Places& places);

  Id AddressOfRoot(Id root) { return out_.U32(addresses_[root]); }
  Address Offset(const Address& address, uint32_t bytes);

  // `type` is a type of the input.
  Id Load(const Address& address, Id type);
  void Store(const Address& address, Id type, Id value);
  // Unsigned integers of 8, 16, 32 or 64 bits.
  Id LoadBits(const Address& address, uint32_t bits);
  void StoreBits(const Address& address, Id value);
  // Copies `size` bytes. A source with no spaces reads as zeros.
  void Copy(const Address& target, const Address& source, Id size);

  // Runs `action` on the word that holds `address`. Where that takes a choice of space, it happens
  // in a helper function, so `name` must tell actions apart.
  Id OnWord(std::string_view name, const Address& address, const Ids& operands,
            const WordAction& action);
  Id Scope(Space space);  // Of an atomic instruction.

  // Null is address 0, which is also where the buffer starts. If the module can tell the two apart,
  // reflection asks the host to leave that place free.
  void NoteThatNullIsSeen() { null_is_seen_ = true; }
  // Call it once every kernel is written.
  void DescribeBuffer();

 private:
  Id Word(Space space, Id address);
  Id Declare(Space space);
  Id LoadAggregate(const Address& address, Id type);
  void StoreAggregate(const Address& address, Id type, Id value);
  void StoreNarrow(const Address& address, Id value);
  Address Element(const Address& address, Id index, uint32_t stride);

  Source& in_;
  Builder& out_;
  Types& types_;
  absl::flat_hash_map<Id, uint32_t> addresses_;
  std::array<uint32_t, kSpaceCount> sizes_{};
  std::array<Id, kSpaceCount> variables_{};
  std::vector<Id> constants_;
  bool null_is_seen_ = false;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_KERNEL_MEMORY_H_
