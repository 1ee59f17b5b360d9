#version 460
#extension GL_GOOGLE_include_directive : require
// in, out and inout parameters, which GLSL passes by copying.
#include "../compute.glsl"

struct Pair { uint a; uvec2 b; };
uint global = 5;

uint consume(uint x) { x = x * 2 + 1; return x; }
uint sees_old_value(uint x) { global += 10; return x + global; }
void split(uint x, out uint low, out uint high) { low = x & 0xffff; high = x >> 16; }
void swap(inout uint a, inout uint b) { uint t = a; a = b; b = t; }
void through_global(inout uint x) { x += 1; global *= 2; x += global; }
void same_twice(uint x, inout uint y) { y += 3; y += x; }
void nested(inout Pair p) { swap(p.a, p.b.y); split(p.a, p.b.x, p.a); }
void fill(out uint list[3], uint seed) { for (uint i = 0; i < 3; i++) list[i] = consume(seed + i); }
uint total(uint list[3]) { list[0] += list[1]; return list[0] + list[2]; }
bool maybe(uint x, inout uint y) { if (x % 2 == 0) return false; y = x; return true; }

void main() {
  uint x = word(0), y = word(1);
  emit(consume(x)); emit(x);
  emit(sees_old_value(global));
  split(x, x, y); emit(uvec2(x, y));
  swap(x, y); emit(uvec2(x, y));
  through_global(global); emit(global);
  same_twice(x, x); emit(x);

  uvec4 v = uvec4(word(2), word(3), word(4), word(5));
  swap(v.x, v[1 + word(6) % 3]); emit(v);
  Pair p = Pair(word(7), v.zw);
  nested(p); emit(p.a); emit(p.b);

  uint list[3];
  fill(list, word(8));
  emit(total(list)); emit(list[0]);
  uint i = 0;
  swap(list[i++], list[2]); emit(uvec3(list[0], list[2], i));
  emit(maybe(word(9), y)); emit(y);
  emit(consume(x++) + consume(x++)); emit(x);
  swap(word_results[ID * 64], y); emit(y);
}
