// Settings that are each well formed but cannot hold together, whatever the module.
#ifndef SPV2WGSL_API_OPTION_CLASHES_H_
#define SPV2WGSL_API_OPTION_CLASHES_H_

#include <optional>
#include <string>

#include "spv2wgsl/options.h"

namespace spv2wgsl::api {

// Returns a message that names the keys of the first clash, if there is one.
std::optional<std::string> FindClash(const Options& options);

}  // namespace spv2wgsl::api

#endif  // SPV2WGSL_API_OPTION_CLASHES_H_
