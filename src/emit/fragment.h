// Derivatives and helper invocations.
#ifndef SPV2WGSL_EMIT_FRAGMENT_H_
#define SPV2WGSL_EMIT_FRAGMENT_H_

#include "emit/body.h"

namespace spv2wgsl::emit {

// `name` is "dpdx" or one of its kin.
const Expr* Derivative(Body& body, const char* name, const Expr* value);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_FRAGMENT_H_
