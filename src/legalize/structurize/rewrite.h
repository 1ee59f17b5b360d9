// Replaces a function's blocks by those of a plan.
//
// A block's phis stay phis if its edges still meet in one place. Otherwise each becomes a variable
// that the old predecessors store to and the block loads from.
//
//   B: x = phi(1 from A, 2 from C)    ->    A: store v, 1    C: store v, 2    B: x = load v
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_REWRITE_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_REWRITE_H_

#include "legalize/structurize/flow.h"
#include "legalize/structurize/plan.h"
#include "spirv/rewriter.h"
#include "support/diagnostics.h"

namespace spv2wgsl::legalize::structurize {

// `targets` are the function's `DistinctTargets`. Definitions may no longer dominate their uses.
// Returns false after reporting an error.
bool Rewrite(const Flow& flow, const Plan& plan, const cfg::Adjacency& targets,
             spirv::Rewriter::Function& function, spirv::Rewriter& out, Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize::structurize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_REWRITE_H_
