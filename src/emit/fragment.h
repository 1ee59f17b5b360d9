// Derivatives and helper invocations.
#ifndef SPV2WGSL_EMIT_FRAGMENT_H_
#define SPV2WGSL_EMIT_FRAGMENT_H_

#include "emit/body.h"

namespace spv2wgsl::emit {

// Of an f16 too, which WGSL takes only as an f32.
const Expr* Derivative(Body& body, const wgsl::Builtin& derivative, const Expr* value);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_FRAGMENT_H_
