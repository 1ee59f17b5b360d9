// An atomic operation on one word, in instructions that Vulkan and WGSL both have.
//
//   OpAtomicFAddEXT p, x     do { old = load(p); } while (exchange(p, old, old + x) != old);
#ifndef SPV2WGSL_LEGALIZE_MEMORY_ATOMICS_H_
#define SPV2WGSL_LEGALIZE_MEMORY_ATOMICS_H_

#include <cstdint>

#include "legalize/builder.h"
#include "legalize/memory/format.h"

namespace spv2wgsl::legalize::memory {

// What an atomic or a fence asks of the accesses around it.
struct Order {
  bool acquires = false;
  bool releases = false;
  uint32_t storage = 0;  // The bits of MemorySemantics that name storage classes.
  spv::Scope scope = spv::Scope::Device;

  bool relaxed() const { return !acquires && !releases; }
  uint32_t semantics() const;
};

struct Atomic {
  spv::Op op = spv::Op::OpNop;  // On integers or floats; not on flags, and not the weak exchange.
  Order order = {};
};

// `values` are the instruction's value and comparator, where it has them. They and the result are
// words, even for floats. A store gives 0. A relaxed operation takes its scope from `sharing`.
// One on floats writes a loop, so it must be in a helper function.
Id WriteAtomic(Builder& out, const Atomic& atomic, Id pointer, Sharing sharing, const Ids& values);

}  // namespace spv2wgsl::legalize::memory

#endif  // SPV2WGSL_LEGALIZE_MEMORY_ATOMICS_H_
