#include "spirv/types.h"

#include <algorithm>

namespace spv2wgsl::spirv {

Numeric NumericOf(const Module& module, Id type) {
  const Shape shape = ShapeOf(module, type);
  return {shape.scalar, IsNumberType(shape.scalar) ? std::clamp(shape.bits, 8U, 64U) : 32,
          shape.is_signed, std::clamp(shape.rows, 1U, 4U)};
}

Id InnermostElement(const Module& module, Id type) {
  while (IsArray(module[type])) type = ElementOf(module[type]);
  return type;
}

bool IsOpaque(const Module& module, Id type) {
  const spv::Op op = module[InnermostElement(module, type)].op;
  return op == OpTypePointer || IsHandleType(op);
}

}  // namespace spv2wgsl::spirv
