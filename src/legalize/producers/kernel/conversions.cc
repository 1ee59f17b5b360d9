// Numeric conversions, with the rounding modes and the saturation of OpenCL's convert_ functions.
//
//   convert_uchar_sat(i)     uchar(min(max(i, 0), 255))
//   convert_int_rtp(x)       int(ceil(x))
#include <algorithm>
#include <bit>
#include <cmath>

#include "legalize/producers/kernel/lowering.h"
#include "legalize/producers/kernel/rounding.h"
#include "spirv/constant_folder.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using Rounding = std::optional<spv::FPRoundingMode>;

Id SaturateInteger(Builder& out, Id value, bool from_signed, uint32_t bits, bool to_signed) {
  const Id type = out.TypeId(value);
  const uint64_t highest = spirv::Highest(bits, to_signed);
  if (from_signed && (!to_signed || bits < out.Bits(type))) {
    value =
        out.EmitGlsl(GLSLstd450SMax, type, {value, out.Constant(type, to_signed ? ~highest : 0)});
  }
  if (highest < spirv::Highest(out.Bits(type), from_signed)) {
    value = out.EmitGlsl(from_signed ? GLSLstd450SMin : GLSLstd450UMin, type,
                         {value, out.Constant(type, highest)});
  }
  return out.Resize(value, bits, from_signed && to_signed);
}

Id FloatToInteger(Builder& out, spv::Op op, Id type, Id value, Rounding rounding, bool saturate) {
  if (rounding && rounding != spv::FPRoundingMode::RTZ) {
    value = out.EmitGlsl(rounding == spv::FPRoundingMode::RTE   ? GLSLstd450RoundEven
                         : rounding == spv::FPRoundingMode::RTP ? GLSLstd450Ceil
                                                                : GLSLstd450Floor,
                         out.TypeId(value), {value});
  }
  if (!saturate) return out.Emit(op, type, {value});
  value = out.Resize(value, 32);
  const auto real = [&](float number) {
    return out.Constant(out.TypeId(value), std::bit_cast<uint32_t>(number));
  };
  const bool is_signed = op == OpConvertFToS;
  const uint64_t highest = spirv::Highest(out.Bits(type), is_signed);
  const float limit = std::ldexp(1.0F, static_cast<int>(std::bit_width(highest)));
  Id result = out.Emit(op, type, {value});
  const Id too_high = out.Compare(OpFOrdGreaterThanEqual, value, real(limit));
  result = out.Select(too_high, out.Constant(type, highest), result);
  const Id too_low = out.Compare(OpFOrdLessThanEqual, value, real(is_signed ? -limit : 0.0F));
  result = out.Select(too_low, out.Constant(type, is_signed ? ~highest : 0), result);
  const Id is_nan = out.Emit(OpIsNan, out.Like(type, out.BoolType()), {value});
  return out.Select(is_nan, out.Null(type), result);
}

Id ToFloat(Builder& out, spv::Op op, Id type, Id value, Rounding rounding) {
  if (!rounding || (op == OpFConvert && out.Bits(type) == 32)) return out.Emit(op, type, {value});
  if (op != OpFConvert) {
    value = out.Resize(value, std::max(out.Bits(out.TypeId(value)), 32U), op == OpConvertSToF);
    value = RoundInteger(out, value, op == OpConvertSToF, *rounding);
  }
  return out.Bits(type) == 32 ? value : RoundToHalf(out, value, *rounding);
}

}  // namespace

std::optional<Id> LowerConversion(Lowering& l, const spirv::Instruction& instruction) {
  const spv::Op op = instruction.op;
  const bool resizes = op == OpUConvert || op == OpSConvert;
  const bool changes_sign = op == OpSatConvertSToU || op == OpSatConvertUToS;
  if (!spirv::IsNumericConversion(op) && !changes_sign) return std::nullopt;
  Builder& out = l.out;
  const bool saturate = l.in.module().Has(instruction.id, spv::Decoration::SaturatedConversion);
  Rounding rounding;
  if (const auto mode = l.in.module().Decoration(instruction.id, spv::Decoration::FPRoundingMode)) {
    rounding = static_cast<spv::FPRoundingMode>(*mode);
  }
  // Devices differ in how they round to a half, and OpenCL's default is to even.
  if (l.in.HoldsFloats(instruction.id) && l.in.shape(instruction.type).bits == 16 && !rounding &&
      !l.fast_math.IsRelaxed(instruction)) {
    rounding = spv::FPRoundingMode::RTE;
  }
  const Id operand = l.Value(As<spirv::Unary>(instruction).operand);
  return l.PerQuad(instruction.type, {operand}, [&](Id type, const Ids& parts) {
    Id value = parts[0];
    if (changes_sign || (resizes && saturate)) {
      return SaturateInteger(out, value, op == OpSConvert || op == OpSatConvertSToU, out.Bits(type),
                             op == OpSConvert || op == OpSatConvertUToS);
    }
    if (resizes) {
      if (out.Bits(out.TypeId(value)) == 64) value = l.narrowing.Low(value);
      return out.Resize(value, out.Bits(type), op == OpSConvert);
    }
    if (op == OpConvertFToU || op == OpConvertFToS) {
      return FloatToInteger(out, op, type, value, rounding, saturate);
    }
    return l.narrowing.IsSmall(value)
               ? ToFloat(out, OpConvertUToF, type, l.narrowing.Low(value), rounding)
               : ToFloat(out, op, type, value, rounding);
  });
}

}  // namespace spv2wgsl::legalize::kernel
