#version 460
#extension GL_GOOGLE_include_directive : require
// A scan in workgroup memory, with every compute built-in.
layout(local_size_x = 4, local_size_y = 2, local_size_z = 2) in;
layout(binding = 0) buffer Data { uvec4 data[]; };
const uint kSize = gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z;
shared uint sums[2][kSize];

void main() {
  uint lane = gl_LocalInvocationIndex;
  uint group = (gl_WorkGroupID.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_NumWorkGroups.x + gl_WorkGroupID.x;
  uint side = 0;
  sums[0][lane] = data[group * kSize + lane].w;
  for (uint stride = 1; stride < kSize; stride *= 2) {
    barrier();
    sums[1 - side][lane] = sums[side][lane] + (lane >= stride ? sums[side][lane - stride] : 0);
    side = 1 - side;
  }
  data[group * kSize + lane] = uvec4(gl_GlobalInvocationID * 16 + gl_LocalInvocationID, sums[side][lane]);
}
