#version 460
#extension GL_GOOGLE_include_directive : require
// Arrays of uniform and storage buffers, with constant and dynamic indices.
#include "../compute.glsl"

layout(binding = 0) uniform Material { vec4 colour; float weights[2]; } materials[3];
layout(binding = 1) buffer Pool { uint count; vec2 items[]; } pools[2];

void main() {
  uint group = gl_WorkGroupID.x;
  emit(materials[2].colour);
  for (int i = 0; i < 3; i++) emit(materials[i].weights[ID % 2]);
  pools[group].items[ID] = pools[1 - group].items[ID + 16] + materials[group].colour.xy;
  atomicAdd(pools[group].count, word(0));
  emit(pools[group].items.length());
}
