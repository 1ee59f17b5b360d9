// Computes in 32 bits what is only needed in 32 bits.
//
// With Physical64, size_t makes every index a 64-bit integer, which WGSL can only emulate. So next
// to each 64-bit operation whose low word depends on low words alone, the 32-bit one is written
// too. Addresses and truncations use that, and the unused twin is dead code.
//
//   p[(ulong)id * 4 + 1]     p + (id * 4u + 1u) * 4u
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_NARROWING_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_NARROWING_H_

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "legalize/builder.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize::kernel {

class Narrowing {
 public:
  explicit Narrowing(Builder& out) : out_(out) {}

  // Call it straight after `value` is written. Returns it.
  Id Note(Id value);
  // An integer as 32 bits: its low word, or its sign extension.
  Id Low(Id value);
  // Whether a 64-bit value is known to be below 2^32.
  bool IsSmall(Id value) const;

 private:
  Id NarrowShift(const spirv::Binary& shift, Id type);

  Builder& out_;
  absl::flat_hash_map<Id, Id> low_;
  absl::flat_hash_set<Id> small_;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_NARROWING_H_
