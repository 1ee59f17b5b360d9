// Text from a module is untrusted. This makes it safe to put in a message.
#ifndef SPV2WGSL_LOAD_TEXT_H_
#define SPV2WGSL_LOAD_TEXT_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace spv2wgsl::load {

// One line of valid UTF-8: control characters become spaces and malformed bytes question marks.
// Text past `limit` bytes is replaced by "...".
std::string Printable(std::string_view text, size_t limit = 240);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_TEXT_H_
