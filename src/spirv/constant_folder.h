// The values of scalar constants, and of operations on them.
#ifndef SPV2WGSL_SPIRV_CONSTANT_FOLDER_H_
#define SPV2WGSL_SPIRV_CONSTANT_FOLDER_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "spirv/instruction.h"
#include "spirv/views.h"

namespace spv2wgsl::spirv {

// The low `width` bits of `bits`, extended to 64.
uint64_t ZeroExtend(uint64_t bits, uint32_t width);
int64_t SignExtend(uint64_t bits, uint32_t width);
inline uint64_t Extend(uint64_t bits, uint32_t width, bool is_signed) {
  return is_signed ? static_cast<uint64_t>(SignExtend(bits, width)) : ZeroExtend(bits, width);
}

// The greatest integer of `width` bits.
uint64_t Highest(uint32_t width, bool is_signed);

// The bits of a scalar constant, or of a specialization constant's default, in its type's width.
// `definitions` is a Module or a Rewriter.
template <typename Definitions>
std::optional<uint64_t> LiteralBits(const Definitions& definitions, Id id) {
  const Instruction& inst = definitions[id];
  if (IsOneOf(inst.op, OpConstantTrue, OpSpecConstantTrue)) return 1;
  if (IsZeroConstant(inst.op) || inst.op == OpSpecConstantFalse) return 0;
  if (!IsOneOf(inst.op, OpConstant, OpSpecConstant)) return std::nullopt;
  const uint32_t width = As<TypeNumber>(definitions[inst.type]).width;
  return ZeroExtend(As<Constant>(inst).bits, std::clamp(width, 8U, 64U));
}

// The value of a 16 or 32-bit float.
float FloatValue(uint64_t bits, uint32_t width);

// An integer or boolean operation on operands of `width` bits; nothing for any other.
std::optional<uint64_t> FoldConstant(spv::Op op, std::span<const uint64_t> operands,
                                     uint32_t width);

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_CONSTANT_FOLDER_H_
