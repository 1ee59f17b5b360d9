#version 460
#extension GL_GOOGLE_include_directive : require
// Barriers in control flow that is uniform when it runs, but not provably.
#include "../compute.glsl"

layout(binding = 0) coherent buffer Scratch { uint rounds; uint scratch[]; };
shared uint tile[8];
shared uint limit;

uint rotate(uint value) {
  tile[gl_LocalInvocationIndex] = value;
  memoryBarrierShared();
  barrier();
  value = tile[(gl_LocalInvocationIndex + 1) % 8];
  barrier();
  return value;
}

void main() {
  uint lane = gl_LocalInvocationIndex, value = word(0);
  if (lane == 0) limit = 1 + word(1) % 3;
  barrier();
  for (uint i = 0; i < limit; i++) value = rotate(value) + i;
  emit(value);
  if (gl_WorkGroupID.x == 1) emit(rotate(value));
  for (uint i = 0; i <= rounds % 4; i++) value ^= rotate(value >> 1);
  if (ID / 8 == 0) emit(rotate(value));

  scratch[ID] = value;
  if (lane % 2 == 0) memoryBarrierBuffer();
  groupMemoryBarrier();
  barrier();
  emit(scratch[ID ^ 5]);
  if (scratch[ID & 8] % 2 == 0) return;
  emit(rotate(value));
}
