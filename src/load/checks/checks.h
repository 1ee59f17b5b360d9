// The translator's own checks: one pass over a module, for what its later stages rely on.
//
// Declarations are made of earlier ones, so every walk over a type or a constant ends. Operands are
// values in scope, of the types that their instruction takes. docs/security.md lists what is left
// to the validator.
#ifndef SPV2WGSL_LOAD_CHECKS_CHECKS_H_
#define SPV2WGSL_LOAD_CHECKS_CHECKS_H_

#include "load/diagnostics.h"
#include "load/module.h"

namespace spv2wgsl::load {

// If the module `is_validated`, only what the validator overlooks is checked. Returns false after
// reporting an error.
bool Check(const Module& module, bool is_validated, Diagnostics& diagnostics);

}  // namespace spv2wgsl::load

#endif  // SPV2WGSL_LOAD_CHECKS_CHECKS_H_
