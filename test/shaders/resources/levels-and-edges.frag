#version 460
// scene: {"runs": 6}
// Coordinates far outside the image and levels beyond both ends, under many samplers.
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler3D volume;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[3];

void main() {
  results[0] = texture(plane, coords.xy * 3);
  results[1] = textureLod(volume, coords.xyz * 3, coords.x * 3 + 1);
  results[2] = textureGather(plane, coords.xy * 3) + 2 * textureLodOffset(plane, coords.zx * 2, coords.y * 3, ivec2(-8, 7));
}
