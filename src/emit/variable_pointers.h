// Pointers that are chosen or moved at run time. While all the candidates lead into one variable by
// the same members, only their indices differ, and those are ordinary values:
//
//   p = c ? &a[i].x : &a[j].x    ->    a[select(j, i, c)].x
#ifndef SPV2WGSL_EMIT_VARIABLE_POINTERS_H_
#define SPV2WGSL_EMIT_VARIABLE_POINTERS_H_

#include <functional>

#include "emit/body.h"

namespace spv2wgsl::emit {

// `a`, with each index that is not a member's replaced by `combine` of it and that of `b`. Reports
// an error if the two differ in anything else.
Pointer CombinePointers(Body& body, const Pointer& a, const Pointer& b,
                        const std::function<const Expr*(const Expr*, const Expr*)>& combine);

// The pointer `count` elements further on in its array, as OpPtrAccessChain finds it.
Pointer AdvancePointer(Body& body, Id base, const Expr* count);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_VARIABLE_POINTERS_H_
