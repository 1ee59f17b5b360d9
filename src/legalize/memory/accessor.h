// The one lowering of addressed memory. WGSL has no pointer that can be computed, cast or stored,
// so a pass that meets one makes it an integer, keeps the bytes in arrays of words, and has its
// loads, stores, atomics and copies written here. format.h is how the pass describes both.
//
//   x = *(float*)p      x = bitcast<f32>(words[p >> 2])
//   *(uchar*)p = v      atomicAnd, then atomicOr, since another invocation may own the next byte
//   x = *(uint*)p       load_word(p), which tests p, if p may point into several memories
//
// Whatever needs a branch or a loop is a structured helper function, so the caller's blocks and
// phis stay as they are. An access outside every memory is as undefined as one outside an array.
#ifndef SPV2WGSL_LEGALIZE_MEMORY_ACCESSOR_H_
#define SPV2WGSL_LEGALIZE_MEMORY_ACCESSOR_H_

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/builder.h"
#include "legalize/memory/atomics.h"
#include "legalize/memory/format.h"

namespace spv2wgsl::legalize::memory {

// It writes at the builder's cursor. Layouts must outlive it.
class Accessor {
 public:
  Accessor(Builder& out, AddressFormat format);

  Address Offset(const Address& address, uint32_t bytes);

  Id Load(const Address& address, const Layout& layout);
  void Store(const Address& address, const Layout& layout, Id value);
  // Unsigned integers of 8, 16, 32 or 64 bits.
  Id LoadBits(const Address& address, uint32_t bits);
  void StoreBits(const Address& address, Id value);

  // `size` is in bytes, and has the type of an address. The two ranges must not overlap.
  void Copy(const Address& target, const Address& source, Id size);
  void Clear(const Address& target, Id size);

  // The memories of the set on which an atomic operation can be.
  MemorySet SharedAmong(MemorySet memories) const;
  // See `WriteAtomic`. The address is aligned, and may point into a shared memory.
  Id Update(const Address& address, const Atomic& atomic, const Ids& values);

 private:
  // Gets a pointer to a word, its memory, and the operands. Returns a value, or 0.
  using WordAction = std::function<Id(Id, const Memory&, const Ids&)>;

  // Runs `action` on the word that holds `address`. Where that takes a choice of memory, it happens
  // in a helper function, so `name` must tell actions apart.
  Id OnWord(std::string_view name, const Address& address, const Ids& operands,
            const WordAction& action);
  Id WordPointer(size_t memory, Id address);
  Id LoadVector(const Address& address, const Layout& layout);
  void StoreVector(const Address& address, const Layout& layout, Id value);
  Id LoadAggregate(const Address& address, const Layout& layout);
  void StoreAggregate(const Address& address, const Layout& layout, Id value);
  void StoreNarrow(const Address& address, Id value);
  bool FillsWords(const Address& address, const Layout& vector) const;
  Address Element(const Address& address, Id index, uint32_t stride);
  Id AddressConstant(uint64_t value);
  // What tells one helper for aggregates from another.
  Ids Variant(const Address& address, const Layout& layout);
  // `Builder::Call`, but no helper is shared with another format.
  Id Call(std::string_view name, Ids variant, const Ids& arguments,
          const std::function<Id(const Ids&)>& body);

  Builder& out_;
  const AddressFormat format_;
  const Id identity_;
  MemorySet writable_ = 0;
  MemorySet shared_ = 0;
  std::vector<WordArray> arrays_;  // Of each memory, once it is declared.
  absl::flat_hash_map<const Layout*, uint32_t> layout_numbers_;
};

}  // namespace spv2wgsl::legalize::memory

#endif  // SPV2WGSL_LEGALIZE_MEMORY_ACCESSOR_H_
