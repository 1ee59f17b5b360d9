// Refuses input past a limit before any step whose cost could be worse than linear.
#ifndef SPV2WGSL_LOAD_LIMITS_H_
#define SPV2WGSL_LOAD_LIMITS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::load {

// Each function returns false after reporting an error.

// The error has the code "limit": "<what> is <value>, over the limit <name> of <limit>".
bool CheckLimit(std::string_view what, uint64_t value, std::string_view name, uint64_t limit,
                Diagnostics& diagnostics, Origin at = nullptr);

bool CheckModuleSize(uint64_t bytes, const Limits& limits, Diagnostics& diagnostics);

// Checks the id bound, and the types and constants, of a module that has at least a header.
bool CheckDeclarations(std::span<const uint32_t> words, const Limits& limits,
                       Diagnostics& diagnostics);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_LIMITS_H_
