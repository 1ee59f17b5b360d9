// Recognizes a loop that counts between constants, which idle invocations can simply sit through.
#ifndef SPV2WGSL_WGSL_BARRIERS_TRIP_COUNT_H_
#define SPV2WGSL_WGSL_BARRIERS_TRIP_COUNT_H_

#include "wgsl/ast.h"
#include "wgsl/barriers/outline.h"

namespace spv2wgsl::wgsl {

// Whether `loop` certainly ends within a few iterations. `before` is the statement that runs just
// before it, or null.
bool EndsSoon(const Stmt* loop, const Stmt* before, const Outline& outline);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_TRIP_COUNT_H_
