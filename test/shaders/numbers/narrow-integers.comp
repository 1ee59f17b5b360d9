#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// 8 and 16-bit arithmetic wraps and extends at its own width.
#include "../compute.glsl"

void main() {
  int8_t a = int8_t(word(0)), b = int8_t(word(1));
  uint8_t c = uint8_t(word(2)), d = uint8_t(word(3) | 1);
  emit(int(a + b)); emit(int(a * b)); emit(int(-a)); emit(int(a >> 2)); emit(int(a << 3)); emit(a < b);
  emit(uint(c - d)); emit(uint(c / d)); emit(uint(c % d)); emit(uint(~c)); emit(uint(c >> 1)); emit(c < d);
  emit(int(abs(a))); emit(int(min(a, b))); emit(uint(max(c, d))); emit(int(int8_t(c))); emit(uint(uint8_t(a)));

  i16vec2 e = unpack16(int(word(4)));
  u16vec2 f = unpack16(word(5));
  emit(ivec2(e * e.yx + int16_t(a))); emit(uvec2(f + f.yx)); emit(ivec2(e / int16_t(7))); emit(uvec2(f << uint16_t(5)));
  emit(pack32(f.yx)); emit(pack32(unpack8(word(6)).wzyx + c)); emit(uint(pack16(u8vec2(c, d))));
  emit(ivec2(clamp(e, int16_t(-100), int16_t(9000)))); emit(uvec2(greaterThan(e, i16vec2(f))));
  emit(vec2(e)); emit(float(c)); emit(int(int8_t(real(0) * 100))); emit(uint(uint16_t(abs(real(1)) * 60000)));
  switch (int(a >> 6)) { case -2: emit(1); break; case -1: emit(2); break; default: emit(3); }
}
