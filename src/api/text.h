// Text from a module or an options file is a stranger's: it may hold escape sequences that drive
// a terminal, line breaks that forge a message, or bytes that are not UTF-8.
#ifndef SPV2WGSL_API_TEXT_H_
#define SPV2WGSL_API_TEXT_H_

#include <string>
#include <string_view>

namespace spv2wgsl::api {

// Returns `text` as valid UTF-8 on one line. Each byte of a control character (but a tab), of a
// bidirectional override or of a malformed sequence is written as \xNN.
std::string Printable(std::string_view text);

}  // namespace spv2wgsl::api

#endif  // SPV2WGSL_API_TEXT_H_
