#version 460
#extension GL_GOOGLE_include_directive : require
// Volatile data of several types, which each invocation reads, changes and reads again.
#include "../compute.glsl"

struct Item { vec3 position; int count; };
layout(binding = 0) volatile buffer Items { Item items[]; };

void main() {
  Item before = items[ID];
  items[ID].position.zx += real4(0).xy;
  items[ID].count ^= int(word(0));
  emit(before.position); emit(items[ID].position); emit(items[ID].count - before.count);
}
