#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
// Fetches, explicit levels and size queries in every dimension.
#include "../compute.glsl"

layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler1DArray lines;
layout(binding = 2) uniform usampler2D plane;
layout(binding = 3) uniform itexture2DArray planes;
layout(binding = 4) uniform sampler3D volume;
layout(binding = 5) uniform samplerCubeArray cubes;
layout(binding = 6) uniform sampler2DMS samples;

void main() {
  int level = int(ID % 3);
  ivec2 p = ivec2(word(0) % 4, word(1) % 2);
  emit(texelFetch(line, p.x, level)); emit(textureLod(line, real(0), 1.5)); emit(textureSize(line, level));
  emit(texelFetch(lines, p, level)); emit(textureLod(lines, vec2(real(0), real(1) * 4), level)); emit(textureSize(lines, 1));
  emit(texelFetchOffset(plane, p, 1, ivec2(2, 1))); emit(textureSize(plane, level)); emit(textureQueryLevels(plane));
  emit(textureGather(plane, real4(2).xy, 2));
  emit(texelFetch(planes, ivec3(p, level), 0)); emit(textureSize(planes, level));
  emit(texelFetch(volume, ivec3(p, 0), level)); emit(textureLod(volume, real4(4).xyz, 0.5)); emit(textureSize(volume, level));
  emit(textureLod(cubes, vec4(real4(8).xyz, real(12) * 3), level)); emit(textureSize(cubes, level));
  emit(texelFetch(samples, p, level)); emit(textureSize(samples)); emit(textureSamples(samples));
}
