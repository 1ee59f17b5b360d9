#include "spirv/constant_folder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace spv2wgsl::spirv {

uint64_t ZeroExtend(uint64_t bits, uint32_t width) { return bits << (64 - width) >> (64 - width); }

int64_t SignExtend(uint64_t bits, uint32_t width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

uint64_t Highest(uint32_t width, bool is_signed) {
  return UINT64_MAX >> (64 - std::clamp(width, 8U, 64U) + (is_signed ? 1 : 0));
}

float FloatValue(uint64_t bits, uint32_t width) {
  if (width != 16) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  float size = std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  if (exponent == 31) {
    size = fraction == 0 ? std::numeric_limits<float>::infinity()
                         : std::numeric_limits<float>::quiet_NaN();
  }
  return (bits & 0x8000) != 0 ? -size : size;
}

std::optional<uint64_t> FoldConstant(spv::Op op, std::span<const uint64_t> operands,
                                     uint32_t width) {
  using spv::Op;
  if (operands.empty()) return std::nullopt;
  const uint64_t a = operands[0];
  const uint64_t b = operands[std::min<size_t>(1, operands.size() - 1)];
  const int64_t sa = SignExtend(a, width);
  const int64_t sb = SignExtend(b, width);
  // Division by zero is undefined, and by -1 it must not trap.
  const int64_t remainder = sb == 0 || sb == -1 ? 0 : sa % sb;
  const uint64_t quotient = sb == 0 || sb == -1 ? 0 - a : static_cast<uint64_t>(sa / sb);
  const bool signs_differ = remainder != 0 && (remainder < 0) != (sb < 0);
  const std::pair<Op, uint64_t> results[] = {
      {Op::OpSConvert, static_cast<uint64_t>(sa)},
      {Op::OpUConvert, a},
      {Op::OpSNegate, 0 - a},
      {Op::OpNot, ~a},
      {Op::OpIAdd, a + b},
      {Op::OpISub, a - b},
      {Op::OpIMul, a * b},
      {Op::OpUDiv, b == 0 ? 0 : a / b},
      {Op::OpSDiv, quotient},
      {Op::OpUMod, b == 0 ? 0 : a % b},
      {Op::OpSRem, static_cast<uint64_t>(remainder)},
      {Op::OpSMod, static_cast<uint64_t>(signs_differ ? remainder + sb : remainder)},
      {Op::OpShiftRightLogical, a >> (b & 63)},
      {Op::OpShiftRightArithmetic, static_cast<uint64_t>(sa >> (b & 63))},
      {Op::OpShiftLeftLogical, a << (b & 63)},
      {Op::OpBitwiseOr, a | b},
      {Op::OpBitwiseXor, a ^ b},
      {Op::OpBitwiseAnd, a & b},
      {Op::OpLogicalOr, a | b},
      {Op::OpLogicalAnd, a & b},
      {Op::OpLogicalNot, a == 0},
      {Op::OpLogicalEqual, a == b},
      {Op::OpLogicalNotEqual, a != b},
      {Op::OpSelect, a != 0 ? b : operands.back()},
      {Op::OpIEqual, a == b},
      {Op::OpINotEqual, a != b},
      {Op::OpULessThan, a < b},
      {Op::OpSLessThan, sa < sb},
      {Op::OpUGreaterThan, a > b},
      {Op::OpSGreaterThan, sa > sb},
      {Op::OpULessThanEqual, a <= b},
      {Op::OpSLessThanEqual, sa <= sb},
      {Op::OpUGreaterThanEqual, a >= b},
      {Op::OpSGreaterThanEqual, sa >= sb},
  };
  for (const auto& [candidate, result] : results) {
    if (candidate == op) return result;
  }
  return std::nullopt;
}

}  // namespace spv2wgsl::spirv
