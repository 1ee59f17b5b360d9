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

#include <cstdint>
#include <span>

#include "load/diagnostics.h"
#include "load/module.h"

namespace spv2wgsl::legalize {

// Both take indices into `module.functions()`, change `module.context()`, and leave `module` out of
// date.

// Removes the merge instructions, so that the validator has no nesting to be slow on.
void RemoveMerges(const load::Module& module, std::span<const uint32_t> functions);

// Takes functions without merge instructions. Returns false after reporting an error.
bool Structurize(const load::Module& module, std::span<const uint32_t> functions,
                 load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_STRUCTURIZE_H_
