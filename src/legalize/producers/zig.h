// Makes the output of Zig's SPIR-V back end valid for Vulkan. It runs before the validator, so it
// takes nothing for granted.
//
// - A pointer parameter is spilled to a local variable. Loads of it become the parameter.
// - A pointer into a variable is passed to a function. See pointer_arguments.h.
// - Initializers of compile-time values remain as functions that nothing calls, with structures
//   that hold pointers. They go, with the types and constants that only they use.
// - A storage buffer's structure is not decorated as a Block.
//
//   OpStore %spill %p
//   %again = OpLoad %to_uint %spill
//   OpStore %again %x                     OpStore %p %x
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_ZIG_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_ZIG_H_

#include "legalize/pass.h"

namespace spv2wgsl::legalize {

extern const Pass kRepairZig;

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_ZIG_H_
