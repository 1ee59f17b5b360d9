#version 460
// scene: {"runs": 4}
// Projection, gathers and 1D arrays of integers.
layout(binding = 1) uniform usampler2D plane;
layout(binding = 0) uniform usampler1DArray lines;
layout(location = 0) in vec4 coords;
layout(location = 0) out uvec4 results[3];

void main() {
  vec3 p = (floor(coords.xyz * 48) + 0.5) / 16;
  results[0] = textureLod(lines, p.xy, 0.8);
  results[1] = textureProjLod(plane, vec3(p.xy * 2, 2), 1);
  results[2] = textureGather(plane, p.xy + 0.02, 1);
}
