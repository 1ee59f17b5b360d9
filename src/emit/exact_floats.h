// Float instructions under rules that WGSL cannot state (emit/float_controls.h).
//
// A driver may reassociate, fuse and fold whatever it can see. So it is shown one operation at a
// time: results, and operands that it might know something of, pass through the library's `opaque`.
//
//   b - ((a + b) - a)    ->    opaque(b - opaque(opaque(a + b) - a))
//   a < b                ->    !(is_nan(a) || is_nan(b)) && a < b
#ifndef SPV2WGSL_EMIT_EXACT_FLOATS_H_
#define SPV2WGSL_EMIT_EXACT_FLOATS_H_

#include "emit/instructions.h"

namespace spv2wgsl::emit {

// Returns false, having done nothing, if no such rule bears on `inst`. `emit` is its usual handler.
bool EmitExactFloat(Body& body, const Instruction& inst, Handler emit);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_EXACT_FLOATS_H_
