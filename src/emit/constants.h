// Constants, as literals, `const`s and `override`s.
//
// What WGSL cannot compute before the shader runs (an infinity in a table, a division of overrides)
// becomes a function without parameters.
#ifndef SPV2WGSL_EMIT_CONSTANTS_H_
#define SPV2WGSL_EMIT_CONSTANTS_H_

#include "emit/context.h"

namespace spv2wgsl::emit {

// Declares the overrides, and what is computed from them.
void DeclareSpecializationConstants(Context& context);

// Reports an error if `id` is not a constant.
const Expr* ConstantOf(Context& context, Id id);

// Whether `count` parts make a value of `type`, which for an array is known only once its length is
// specialized. Reports an error if not.
bool CheckPartCount(Context& context, const Type* type, size_t count);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_CONSTANTS_H_
