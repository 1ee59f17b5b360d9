// SPIRV-Tools' validator repeats its walks: of the dominator tree for each block and each use, of
// the call graph for each function, of a type for each value. A module of a few kilobytes can keep
// it busy for minutes, so its work is estimated first.
#ifndef SPV2WGSL_VALIDATE_VALIDATION_COST_H_
#define SPV2WGSL_VALIDATE_VALIDATION_COST_H_

#include <span>

#include "cfg/graph.h"
#include "spirv/module.h"
#include "spv2wgsl/options.h"
#include "support/diagnostics.h"

namespace spv2wgsl::validate {

// `module` holds `words`. `graphs` are those known so far, and may point into tables that are gone,
// so only their shape is read. Returns false after reporting an error.
bool CheckValidationCost(std::span<const uint32_t> words, const spirv::Module& module,
                         std::span<const cfg::Graph> graphs, const Limits& limits,
                         Diagnostics& diagnostics);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_VALIDATION_COST_H_
