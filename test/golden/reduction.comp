#version 460
layout(local_size_x = 64) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1, r32f) uniform writeonly image2D brightness;
shared float tile[64];

void main() {
  uint lane = gl_LocalInvocationIndex;
  tile[lane] = dot(texelFetch(picture, ivec2(gl_GlobalInvocationID.xy), 0).rgb, vec3(0.2126, 0.7152, 0.0722));
  for (uint stride = 32; stride > 0; stride /= 2) {
    barrier();
    if (lane < stride) tile[lane] += tile[lane + stride];
  }
  if (lane == 0) imageStore(brightness, ivec2(gl_WorkGroupID.xy), vec4(tile[0] / 64));
}
