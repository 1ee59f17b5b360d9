#include "load/text.h"

#include <bit>
#include <cstdint>

namespace spv2wgsl::load {
namespace {

// The length of the well-formed multi-byte character that starts `text`, or 0.
size_t SequenceLength(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xC0) != 0x80) return 0;
    code = code << 6 | (c & 0x3F);
  }
  // U+0080 to U+009F are control characters.
  constexpr uint32_t kSmallest[] = {0xA0, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code >= kSmallest[length - 2] && code <= 0x10FFFF && !surrogate ? length : 0;
}

}  // namespace

std::string Printable(std::string_view text, size_t limit) {
  std::string result;
  while (!text.empty() && result.size() < limit) {
    const auto byte = static_cast<uint8_t>(text[0]);
    size_t taken = 1;
    if (byte < 0x80) {
      result += byte < 0x20 || byte == 0x7F ? ' ' : text[0];
    } else if (const size_t length = SequenceLength(text)) {
      result += text.substr(0, length);
      taken = length;
    } else {
      result += '?';
    }
    text.remove_prefix(taken);
  }
  return text.empty() ? result : result + "...";
}

}  // namespace spv2wgsl::load
