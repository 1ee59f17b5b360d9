// Lowers types and constants.
//
//   T*, event_t        u32, an address
//   double             u64, which can be moved but not computed with
//   float8, float16    array<vec4f, 2>, array<vec4f, 4>
//   T[4][8]            array<T, 32>, because LLVM lets an inner index run past its row
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_TYPES_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_TYPES_H_

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "legalize/builder.h"
#include "legalize/memory/format.h"
#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

class Types {
 public:
  Types(Source& in, Builder& out) : in_(in), out_(out) {}

  Id Lower(Id type);
  // The same type with its offsets and strides declared, for a uniform buffer.
  Id LowerWithLayout(Id type);
  // The same type as it lies in raw memory.
  const memory::Layout& LayoutOf(Id type);
  // An integer or a float of this width is in a uniform buffer.
  void RequireInUniformBuffer(uint32_t bits);
  Id LowerConstant(Id constant);

 private:
  Id Build(Id type, bool with_layout);
  Id BuildConstant(const spirv::Instruction& constant);
  void Flatten(Id constant, Ids& elements);
  void RefuseConstant(const spirv::Instruction& constant);

  Source& in_;
  Builder& out_;
  absl::flat_hash_map<Id, Id> lowered_;
  absl::flat_hash_map<Id, Id> with_layout_;
  std::map<Id, memory::Layout> layouts_;  // They point to each other.
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_TYPES_H_
