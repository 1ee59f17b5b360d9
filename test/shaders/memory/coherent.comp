#version 460
#extension GL_GOOGLE_include_directive : require
// Coherent data of several types, handed between the invocations of a workgroup.
#include "../compute.glsl"

struct Item { vec3 position; int count; mat2 turn; };
layout(binding = 0) coherent buffer Items { Item items[]; };
layout(binding = 1) coherent buffer Flags { uint total; uint flags[]; };

void main() {
  items[ID] = Item(real4(0).xyz, int(word(0)), mat2(real4(4)));
  items[ID].position.y *= 2;
  flags[ID] = word(1);
  atomicAdd(total, word(2));
  memoryBarrierBuffer();
  barrier();
  Item other = items[ID ^ 5];
  emit(other.position); emit(other.count); emit(other.turn[1]); emit(flags[ID ^ 3]); emit(items.length());
}
