#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_basic : require
// Values pass between neighbours in a subgroup, through workgroup memory and through a buffer.
#include "../compute.glsl"

layout(binding = 0) buffer Mail { uint mail[]; };
shared uint slots[8];

void main() {
  uint lane = gl_LocalInvocationIndex;
  slots[lane] = word(0);
  for (uint step = 1; step < 4; step *= 2) {
    subgroupBarrier();
    uint other = slots[lane ^ step];
    subgroupBarrier();
    slots[lane] += other * step;
  }
  mail[ID] = slots[lane];
  subgroupMemoryBarrierBuffer();
  subgroupBarrier();
  emit(mail[ID ^ 1]);
}
