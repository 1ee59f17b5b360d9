// Recovers `&&` and `||` from the branches that compilers make of them.
//
//   if a { t = f(x); p = t; } else { p = a; }    ->    t = f(x); p = a && t;
//
// The arm's statements have no effects, so it does no harm to run them first. Inlining then moves
// them back into the right operand.
#ifndef SPV2WGSL_EMIT_SHORT_CIRCUIT_H_
#define SPV2WGSL_EMIT_SHORT_CIRCUIT_H_

#include <cstddef>

#include "emit/body.h"

namespace spv2wgsl::emit {

// Appends the folded form of `branch`, if it has one. Locals from `first_new_local` on were made
// for its arms.
bool FoldShortCircuit(Body& body, wgsl::Stmt& branch, size_t first_new_local);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_SHORT_CIRCUIT_H_
