// The translator's own checks: one pass over a module, for what its later stages rely on.
//
// Declarations are made of earlier ones, so every walk over a type or a constant ends. Operands are
// values in scope, of the types that their instruction takes. docs/security.md lists what is left
// to the validator.
#ifndef SPV2WGSL_VALIDATE_CHECKS_H_
#define SPV2WGSL_VALIDATE_CHECKS_H_

#include "support/diagnostics.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {

// If the module `is_validated`, only what the validator overlooks is checked. Returns false after
// reporting an error.
bool Check(const Module& module, bool is_validated, Diagnostics& diagnostics);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_CHECKS_H_
