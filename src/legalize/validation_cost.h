// SPIRV-Tools' validator walks the dominator tree for each block of each construct, and the call
// graph from each function. A module of a megabyte can keep it busy for minutes, so its work is
// estimated first.
#ifndef SPV2WGSL_LEGALIZE_VALIDATION_COST_H_
#define SPV2WGSL_LEGALIZE_VALIDATION_COST_H_

#include <span>

#include "cfg/graph.h"
#include "load/diagnostics.h"
#include "load/module.h"
#include "spv2wgsl/options.h"

namespace spv2wgsl::legalize {

// `graphs` are those known so far. Returns false after reporting an error.
bool CheckValidationCost(const load::Module& module, std::span<const cfg::Graph> graphs,
                         const Limits& limits, load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_VALIDATION_COST_H_
