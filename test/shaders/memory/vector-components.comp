#version 460
#extension GL_GOOGLE_include_directive : require
// Neighbours store to different components of one vector, and none may undo another's store.
#include "../compute.glsl"

struct Cell { uvec2 pair; mat2 square; };
layout(binding = 0) buffer Vectors { uvec4 vectors[]; };
shared uvec4 rows[2];
shared Cell cells[2];
shared vec4 named;

void main() {
  uint lane = gl_LocalInvocationIndex;
  rows[lane / 4][lane % 4] = word(0);
  vectors[ID / 4][ID % 4] = word(1);
  if (lane < 4) cells[lane / 2].pair[lane % 2] = word(2);
  cells[lane / 4].square[lane / 2 % 2][lane % 2] = real(0);
  if (lane == 0) named.x = real(1);
  if (lane == 3) named.y = real(1);
  if (lane == 6) named.zw = real4(1).xy;
  barrier();
  emit(rows[lane % 2]); emit(cells[lane % 2].pair); emit(cells[lane % 2].square[lane / 4]); emit(named);
}
