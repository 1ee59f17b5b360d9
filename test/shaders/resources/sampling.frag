#version 460
// Implicit levels, biases, gradients and offsets in every dimension.
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2D plane;
layout(binding = 2) uniform sampler2DArray planes;
layout(binding = 3) uniform sampler3D volume;
layout(binding = 4) uniform samplerCube cube;
layout(binding = 5) uniform sampler1DArray lines;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[6];

void main() {
  results[0] = texture(line, coords.x) + 2 * texture(lines, vec2(coords.x, coords.y * 3));
  results[1] = texture(plane, coords.xy, 0.7) + 2 * textureOffset(plane, coords.xy, ivec2(-3, 2));
  results[2] = texture(planes, vec3(coords.xy, coords.z * 4));
  results[3] = textureGrad(plane, coords.xy, coords.zw / 4, coords.wz / 8);
  results[4] = texture(volume, coords.xyz) + 2 * textureLodOffset(volume, coords.xyz, 1, ivec3(1, -1, 1));
  results[5] = texture(cube, coords.xyz);
}
