#version 460
// scene: {"runs": 6}
// WGSL cannot sample integers, so address modes and levels are the translation's work.
layout(binding = 0) uniform usampler2D plane;
layout(binding = 1) uniform isampler3D volume;
layout(binding = 2) uniform usampler2DArray planes;
layout(binding = 3) uniform isampler1D line;
layout(location = 0) in vec4 coords;
layout(location = 0) out uvec4 unsigned_results[3];
layout(location = 3) out ivec4 signed_results[2];

void main() {
  // Far from a texel's edge and from halfway between levels, where devices may round either way.
  vec3 p = (floor(coords.xyz * 48) + 0.5) / 16;
  float level = floor(coords.x * 4) * 0.7 + 0.05;
  unsigned_results[0] = textureLod(plane, p.xy, 0);
  unsigned_results[1] = textureLodOffset(plane, p.xy, level, ivec2(-3, 2));
  unsigned_results[2] = textureGrad(planes, p, vec2(exp2(level) / 16, 0), vec2(0));
  signed_results[0] = textureLod(volume, p, level);
  signed_results[1] = textureLod(line, p.x, level);
}
