#version 460
#extension GL_GOOGLE_include_directive : require
// Uniform and storage texel buffers.
#include "../compute.glsl"

layout(binding = 0) uniform samplerBuffer colours;
layout(binding = 1) uniform isamplerBuffer numbers;
layout(binding = 2, r32ui) uniform uimageBuffer counts;
layout(binding = 3, rgba32f) uniform writeonly imageBuffer results;

void main() {
  int i = int(ID);
  emit(texelFetch(numbers, int(word(0) % textureSize(numbers))));
  imageStore(counts, 3 * i, imageLoad(counts, 3 * i + 1) + imageSize(counts));
  imageStore(results, 2 * i + 5, texelFetch(colours, 4 * i));
}
