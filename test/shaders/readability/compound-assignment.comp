#version 460
#extension GL_GOOGLE_include_directive : require
// Stores that are, or only look like, `x op= y`.
#include "../compute.glsl"

uint shared_total = 1;
uint bump() { shared_total *= 3; return 2; }

void main() {
  uint x = word(0);
  x += word(1); x -= word(2) - 5; x *= word(3) + 1; emit(x);
  x /= (word(4) % 9 + 1) * 2; x ^= word(5); x |= 0x10; x &= word(6) | 0xff; emit(x);
  x <<= word(7) % 8; x >>= 2; x %= 1000; emit(x);
  x = word(8) - x; emit(x);
  x = 100000 / (x % 50 + 1); emit(x);
  x = x - word(9) - word(10); emit(x);

  int s = int(word(11));
  s >>= word(12) % 16; s /= 3; s++; --s; emit(s);
  emit(s++); emit(--s);

  uint old = shared_total;
  uint step = bump();
  shared_total = old + step;
  emit(shared_total);

  uint list[4] = uint[](1, 2, 3, 4);
  uint i = word(13) % 3;
  list[i++] += 10;
  list[i] = list[i - 1] + 100;
  list[list[0] % 4] *= 7;
  emit(uvec4(list[0], list[1], list[2], list[3]));

  vec4 v = real4(0);
  mat4 m = mat4(real4(4), real4(8), real4(12), real4(16));
  v *= m; emit(v);
  v = m * v; emit(v);
  v *= real(20); v.zx += v.xy; v[i] -= 1; v++; emit(v);
  m *= transpose(m); m[1] /= 2; m[2][i] += 4; m -= mat4(1); emit(m[1]); emit(m[2]);
  float f = real(21);
  f++; f = 1 - f; f /= 2 * 4.0; emit(f);
}
