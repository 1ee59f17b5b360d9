#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
// Masks and distances that differ between invocations. Each stays within a group of four.
#include "../compute.glsl"

void main() {
  uint x = word(0), place = gl_SubgroupInvocationID % 4;
  emit(subgroupShuffleXor(x, word(1) % 4));
  emit(subgroupShuffleXor(real4(0), place));
  emit(subgroupShuffleUp(x, word(2) % (place + 1)));
  emit(subgroupShuffleDown(x, word(3) % (4 - place)));
}
