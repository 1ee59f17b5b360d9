// A pointer argument must be a whole variable or a parameter (SPIR-V 2.16.1). A call that passes an
// access chain goes instead to a copy of the callee that takes the chain's base and indices:
//
//   inc(&s.items[i])       inc_1(&s, i)
//   fn inc(p) { ... }      fn inc_1(base, i) { p = &base.items[i]; ... }
#ifndef SPV2WGSL_LEGALIZE_ZIG_POINTER_ARGUMENTS_H_
#define SPV2WGSL_LEGALIZE_ZIG_POINTER_ARGUMENTS_H_

#include "legalize/editor.h"
#include "load/diagnostics.h"

namespace spv2wgsl::legalize {

// Returns false after reporting an error, if the copies would be many times the module's size.
bool PassWholeVariables(Editor& editor, load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_ZIG_POINTER_ARGUMENTS_H_
