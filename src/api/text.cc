#include "api/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <utility>

#include "absl/strings/str_cat.h"

namespace spv2wgsl::api {
namespace {

constexpr auto kUnprintable = std::to_array<std::pair<char32_t, char32_t>>({
    {0x00, 0x08},          // C0 controls, but the tab
    {0x0a, 0x1f},          //
    {0x7f, 0x9f},          // delete and C1 controls
    {0x2028, 0x202e},      // line separators and bidirectional overrides
    {0x2066, 0x2069},      // bidirectional isolates
    {0xd800, 0xdfff},      // surrogates
    {0x110000, 0x1fffff},  // past Unicode
});

// The length of the printable character that `text` starts with, or 0.
size_t PrintableLength(std::string_view text) {
  constexpr std::array<char32_t, 5> kSmallestOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t ones = std::countl_one(lead);
  if (ones == 1 || ones > 4 || ones > text.size()) return 0;

  char32_t code = lead & (0x7fU >> ones);
  for (size_t i = 1; i < ones; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (std::countl_one(byte) != 1) return 0;
    code = code << 6 | (byte & 0x3fU);
  }
  const auto holds_code = [code](auto range) {
    return range.first <= code && code <= range.second;
  };
  if (code < kSmallestOfLength[ones] || std::ranges::any_of(kUnprintable, holds_code)) return 0;
  return std::max<size_t>(ones, 1);
}

}  // namespace

std::string Printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const size_t length = PrintableLength(text);
    if (length == 0) {
      absl::StrAppend(&out, "\\x", absl::Hex(static_cast<unsigned char>(text[0]), absl::kZeroPad2));
    }
    out += text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

}  // namespace spv2wgsl::api
