// OpenCL.std's functions of floats, and division.
//
// A function stays an OpenCL.std instruction, on f32, which the emitter takes from its library
// (wgsl/library/opencl_*.wgsl). Where OpenCL asks for no more than Vulkan does, as for native_sin
// or under -cl-fast-relaxed-math, it becomes Vulkan's. Halves are computed as f32 and rounded.
//
//   sin(half2 h)        float_to_half(OpenCL.std sin(float2(h)))
//   native_sin(x)       GLSL.std.450 Sin(x)
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_FLOATS_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_FLOATS_H_

#include <cstdint>

#include "legalize/builder.h"

namespace spv2wgsl::legalize::kernel {

struct MathCall {
  uint32_t op = 0;  // In OpenCL.std.
  Id type = 0;
  Ids operands;  // Of at most four lanes, and without a pointer for a second result.
  bool relaxed = false;
  Id second_type = 0;  // If it has a second result.
};

struct MathResult {
  Id first = 0;
  Id second = 0;
};

MathResult ComputeMath(Builder& out, MathCall call);

// Within 2.5 ulp for every divisor, and correctly rounded for halves.
Id Divide(Builder& out, Id dividend, Id divisor);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_FLOATS_H_
