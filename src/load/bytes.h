// Turns what a file holds into the words of a module, or says what it holds instead.
#ifndef SPV2WGSL_LOAD_BYTES_H_
#define SPV2WGSL_LOAD_BYTES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::load {

// Takes a binary module of either byte order, or assembly text, and gives words in the host's
// order. Text has the version of its "; Version: 1.x" comment, or else one that its contents fit.
// `assembly`, if not null, gets the text that was assembled, line for line that of `bytes`.
// Returns false after reporting an error.
bool ToWords(std::string_view bytes, const Options& options, Diagnostics& diagnostics,
             std::vector<uint32_t>& words, std::string* assembly = nullptr);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_BYTES_H_
