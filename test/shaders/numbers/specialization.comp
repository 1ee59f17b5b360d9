#version 460
#extension GL_GOOGLE_include_directive : require
// Specialization constants in expressions, a workgroup size and a workgroup array's length.
layout(local_size_x_id = 0, local_size_x = 4) in;
layout(constant_id = 1) const int kCount = 3;
layout(constant_id = 2) const float kScale = 1.5;
layout(constant_id = 3) const bool kNegate = false;
layout(constant_id = 40) const uint kShift = 2;
const int kDerived = (kCount * 5 - 1) / 2;
const uint kMask = (1u << kShift) - 1u;
const bool kEither = kNegate || kCount > 7;
const ivec2 kPair = ivec2(kCount, kDerived);

layout(binding = 0) buffer Data { vec4 data[]; };
shared float tile[gl_WorkGroupSize.x];

void main() {
  uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x;
  tile[lane] = data[id].x;
  barrier();
  float sum = 0;
  for (int i = 0; i < kCount; i++) sum += tile[(lane + i) % gl_WorkGroupSize.x] * kScale;
  data[id] = vec4(kEither ? -sum : sum, kPair[id % 2], id & kMask, gl_WorkGroupSize.x);
}
