// `absl::StrCat` for arguments that include `std::string_view`, which is not `absl::string_view`
// in every build of abseil.
#ifndef SPV2WGSL_WGSL_TEXT_H_
#define SPV2WGSL_WGSL_TEXT_H_

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"

namespace spv2wgsl {

inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }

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

}  // namespace spv2wgsl

#endif  // SPV2WGSL_WGSL_TEXT_H_
