#include "support/text.h"

#include <algorithm>
#include <array>
#include <bit>

namespace spv2wgsl {
namespace {

struct Character {
  char32_t code = 0;
  size_t length = 0;  // 0 if it is malformed.
};

Character FirstCharacter(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallestOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t ones = std::countl_one(lead);
  if (ones == 1 || ones > 4 || ones > text.size()) return {};

  char32_t code = lead & (0x7fU >> ones);
  for (size_t i = 1; i < ones; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (std::countl_one(byte) != 1) return {};
    code = code << 6 | (byte & 0x3fU);
  }
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < kSmallestOfLength[ones] || is_surrogate || code > 0x10ffff) return {};
  return {code, std::max<size_t>(ones, 1)};
}

bool IsControl(char32_t code) { return code < 0x20 || (code >= 0x7f && code <= 0x9f); }

// Line separators, and bidirectional overrides and isolates.
bool MovesText(char32_t code) {
  return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string Printable(std::string_view text, size_t limit) {
  std::string out;
  while (!text.empty() && out.size() < limit) {
    const auto [code, length] = FirstCharacter(text);
    if (length == 0) {
      out += '?';
    } else {
      out += IsControl(code) ? " " : text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return text.empty() ? out : out + "...";
}

std::string Escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [code, length] = FirstCharacter(text);
    const bool is_safe = length != 0 && (code == '\t' || !IsControl(code)) && !MovesText(code);
    if (is_safe) {
      out += text.substr(0, length);
    } else {
      absl::StrAppend(&out, "\\x", absl::Hex(static_cast<unsigned char>(text[0]), absl::kZeroPad2));
    }
    text.remove_prefix(is_safe ? length : 1);
  }
  return out;
}

}  // namespace spv2wgsl
