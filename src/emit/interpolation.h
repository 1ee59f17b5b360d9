// An input at another place in the pixel, which WGSL cannot ask for.
//
// An input v, times q = 1 / w, is linear in the window, and so is q. Their derivatives therefore
// give v exactly at any offset o from the center. They are taken first in the entry point, where
// the whole quad still runs, and kept as slopes:
//
//   interpolateAtOffset(v, o)    ->    v + (v_dx * o.x + v_dy * o.y) / (1 + dot(w_slope, o))
#ifndef SPV2WGSL_EMIT_INTERPOLATION_H_
#define SPV2WGSL_EMIT_INTERPOLATION_H_

#include <functional>

#include "emit/body.h"
#include "interface/plan.h"

namespace spv2wgsl::emit {

// Sets `Context::w_slope`. `center_w` is that of the fragment's position: q at the pixel's center.
void FindSlopeOfW(Body& body, const Expr* center_w);

// Sets the slopes of an input. `assemble` builds its value with each scalar or vector passed
// through the function that it is given. `center_w` is null for an input without perspective.
using PartChange = std::function<const Expr*(const Expr*)>;
void FindSlopes(Body& body, const interface::Varying& varying, const Expr* center_w,
                const std::function<const Expr*(const PartChange&)>& assemble);

// InterpolateAtCentroid, InterpolateAtSample or InterpolateAtOffset.
const Expr* Interpolate(Body& body, const Instruction& inst);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_INTERPOLATION_H_
