// SSA dominance, before and after a function's blocks are rearranged.
//
// A flag hides from the graph that one block runs only after another. A value whose definition then
// no longer dominates a use goes through a variable. A pointer or a handle is computed again at the
// use, from operands that are repaired in the same way.
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_REPAIR_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_REPAIR_H_

#include "spirv/rewriter.h"
#include "support/diagnostics.h"

namespace spv2wgsl::legalize::structurize {

// Pointers and handles cannot be kept in a variable.
bool IsStorable(const spirv::Module& module, Id type);

// Both return false after reporting an error.

// The validator stops before it checks this in an unstructured function, and the repair would hide
// a fault.
bool CheckDominance(const spirv::Rewriter::Function& function, const spirv::Rewriter& out,
                    Diagnostics& diagnostics);

bool RepairDominance(spirv::Rewriter::Function& function, spirv::Rewriter& out,
                     Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize::structurize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_REPAIR_H_
