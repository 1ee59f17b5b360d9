#include "interface/constant_values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace spv2wgsl::interface {
namespace {

// The nearest finite binary16.
uint64_t HalfBits(float value) {
  const float size = std::abs(value);
  const int exponent = size < 0x1p-14F ? -14 : std::ilogb(size);
  const auto steps = static_cast<uint32_t>(std::nearbyint(std::ldexp(size, 10 - exponent)));
  return (std::signbit(value) ? 0x8000 : 0) |
         ((static_cast<uint32_t>(exponent + 14) << 10) + steps);
}

// In decimal, or in hexadecimal after "0x".
template <typename Integer>
bool ParseInteger(const std::string& text, Integer& value) {
  return text.find_first_of("xX") != std::string::npos ? absl::SimpleHexAtoi(text, &value)
                                                       : absl::SimpleAtoi(text, &value);
}

}  // namespace

uint64_t ZeroExtend(uint64_t bits, uint32_t width) { return bits << (64 - width) >> (64 - width); }

int64_t SignExtend(uint64_t bits, uint32_t width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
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

std::optional<uint64_t> ParseConstant(const std::string& text, Numeric type) {
  if (type.IsFloat()) {
    // All of a float's hexadecimal digits are its bits. Fewer, as in 0x10, are a number.
    if (uint64_t bits = 0; text.size() == 2 + type.bits / 4 &&
                           absl::StartsWithIgnoreCase(text, "0x") && ParseInteger(text, bits)) {
      return bits;
    }
    float value = 0;
    if (!absl::SimpleAtof(text, &value) || !std::isfinite(value)) return std::nullopt;
    if (type.bits != 16) return std::bit_cast<uint32_t>(value);
    return std::abs(value) <= 65504 ? std::optional(HalfBits(value)) : std::nullopt;
  }
  if (!type.IsInteger()) {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    uint64_t value = 0;
    return ParseInteger(text, value) && value <= 1 ? std::optional(value) : std::nullopt;
  }
  // Either signedness is taken, since some producers declare every integer unsigned.
  if (uint64_t value = 0; ParseInteger(text, value)) {
    return ZeroExtend(value, type.bits) == value ? std::optional(value) : std::nullopt;
  }
  int64_t value = 0;
  if (!ParseInteger(text, value)) return std::nullopt;
  const auto bits = static_cast<uint64_t>(value);
  return SignExtend(bits, type.bits) == value ? std::optional(bits) : std::nullopt;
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

}  // namespace spv2wgsl::interface
