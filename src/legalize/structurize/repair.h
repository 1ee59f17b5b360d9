// SSA dominance, before and after a function's blocks are rearranged.
//
// A flag hides from the graph that one block runs only after another. A value whose definition then
// no longer dominates a use goes through a variable. A pointer or a handle is computed again at the
// use, from operands that are repaired in the same way.
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_REPAIR_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_REPAIR_H_

#include "legalize/editor.h"
#include "load/diagnostics.h"

namespace spv2wgsl::legalize::structurize {

// Both return false after reporting an error.

// The validator stops before it checks this in an unstructured function, and the repair would hide
// a fault.
bool CheckDominance(opt::Function& function, const load::Module& module,
                    load::Diagnostics& diagnostics);

bool RepairDominance(opt::Function& function, Editor& editor, load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize::structurize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_REPAIR_H_
