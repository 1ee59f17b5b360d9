#version 460
#extension GL_GOOGLE_include_directive : require
// Atomics of both signs beside plain access, on members and on vector components.
#include "../compute.glsl"

struct Cell { uint count; int low; float plain; };
layout(binding = 0) buffer Totals { uint sum; int least; uint most; uvec4 bits; Cell cells[]; };
shared ivec2 range;
shared uint bins[4];

void main() {
  uint lane = gl_LocalInvocationIndex;
  if (lane < 4) bins[lane] = 0;
  if (lane == 0) range = ivec2(0);
  barrier();
  atomicAdd(sum, word(0)); atomicMin(least, int(word(1))); atomicMax(most, word(2));
  atomicXor(bits[ID % 4], word(3));
  atomicAdd(bins[word(4) % 4], 1); atomicMin(range.x, int(word(5))); atomicMax(range.y, int(word(5)));
  barrier();
  emit(range); emit(bins[lane % 4]);

  Cell before = cells[ID];
  emit(atomicExchange(cells[ID].count, word(6)));
  emit(atomicCompSwap(cells[ID].count, ID % 2 == 0 ? word(6) : 0, 42));
  emit(atomicAnd(cells[ID].low, int(word(7)))); emit(atomicOr(cells[ID].low, 0x101));
  cells[ID].count += 5;
  cells[ID + 16] = before;
}
