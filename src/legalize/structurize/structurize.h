// Gives structured control flow to functions that have no merge instructions, or only some.
//
//   flow.h     reads a function's branches as a plain graph
//   loops.h    finds the loops, and gives each one that has several entries a single header
//   plan.h     arranges the graph as nested ifs, switches and loops, with flags for the rest
//   rewrite.h  moves the function's instructions into that arrangement
//   repair.h   restores SSA dominance
//
// No code is copied but a lone return. docs/control-flow.md has examples.
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_STRUCTURIZE_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_STRUCTURIZE_H_

#include "legalize/pass.h"

namespace spv2wgsl::legalize {

// Both work on the functions of `Context::unstructured`.

// Removes the merge instructions, so that the validator has no nesting to be slow on.
extern const Pass kRemoveMerges;

// Takes functions without merge instructions.
extern const Pass kStructurize;

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_STRUCTURIZE_H_
