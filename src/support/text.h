// Joining text, and making a stranger's text safe to show. That of a module or an options file may
// hold escape sequences that drive a terminal, line breaks that forge a message, or bytes that are
// not UTF-8.
#ifndef SPV2WGSL_SUPPORT_TEXT_H_
#define SPV2WGSL_SUPPORT_TEXT_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"

namespace spv2wgsl {

inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }

// `absl::StrCat` for arguments that include `std::string_view`, which is not `absl::string_view`
// in every build of abseil.
template <typename... Parts>
std::string Cat(const Parts&... parts) {
  constexpr auto kAdapt = []<typename Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      return part;
    } else {
      return ToAbsl(part);
    }
  };
  return absl::StrCat(kAdapt(parts)...);
}

// Both give one line of valid UTF-8.

// For a diagnostic's fields: control characters become spaces and malformed bytes question marks.
// Text past `limit` bytes is replaced by "...".
std::string Printable(std::string_view text, size_t limit = 240);

// For a terminal: each byte of a control character (but a tab), of a bidirectional override or of a
// malformed sequence is written as \xNN.
std::string Escaped(std::string_view text);

}  // namespace spv2wgsl

#endif  // SPV2WGSL_SUPPORT_TEXT_H_
