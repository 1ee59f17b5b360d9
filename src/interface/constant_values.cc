#include "interface/constant_values.h"

#include <bit>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "spirv/constant_folder.h"
#include "target/limits.h"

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
    return std::abs(value) <= target::kLargestHalf ? std::optional(HalfBits(value)) : std::nullopt;
  }
  if (!type.IsInteger()) {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    uint64_t value = 0;
    return ParseInteger(text, value) && value <= 1 ? std::optional(value) : std::nullopt;
  }
  // Either signedness is taken, since some producers declare every integer unsigned.
  if (uint64_t value = 0; ParseInteger(text, value)) {
    return spirv::ZeroExtend(value, type.bits) == value ? std::optional(value) : std::nullopt;
  }
  int64_t value = 0;
  if (!ParseInteger(text, value)) return std::nullopt;
  const auto bits = static_cast<uint64_t>(value);
  return spirv::SignExtend(bits, type.bits) == value ? std::optional(bits) : std::nullopt;
}

}  // namespace spv2wgsl::interface
