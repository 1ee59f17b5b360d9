#version 460
#extension GL_GOOGLE_include_directive : require
// 32-bit integer instructions, with operands of both signs.
#include "../compute.glsl"

void main() {
  uint a = word(0), b = word(1), n = word(2) % 16, m = word(3) % 16;
  int s = int(a), t = int(b);
  emit(s / (t % 1000 == 0 ? 7 : t >> 20 | 1)); emit(s >> n); emit(a >> n); emit(s << m);
  emit(abs(s)); emit(sign(t)); emit(min(s, t)); emit(max(a, b)); emit(clamp(s, -5000, 1 << 30));
  emit(findMSB(s)); emit(findMSB(a >> n)); emit(findLSB(a << n)); emit(bitCount(a)); emit(bitfieldReverse(s));
  emit(bitfieldExtract(s, int(n), int(m))); emit(bitfieldExtract(uvec2(a, b), int(n), int(m)));
  emit(bitfieldInsert(a, b, int(n), int(m)));

  uint carry, high, low;
  emit(uaddCarry(a, b, carry)); emit(carry);
  emit(usubBorrow(a, b, carry)); emit(carry);
  umulExtended(a, b, high, low); emit(uvec2(high, low));
  ivec2 highs, lows;
  imulExtended(ivec2(s, t), ivec2(t, -3), highs, lows); emit(highs); emit(lows);

  bvec3 less = lessThan(ivec3(s, t, 0), ivec3(t, 0, s));
  emit(mix(uvec3(1, 2, 3), uvec3(a, b, n), not(less))); emit(any(less)); emit(all(less));
  emit(-ivec2(s, t) * ~ivec2(n, m));
  emit(int(real(0) * 1000)); emit(uint(abs(real(1)) * 4e9)); emit(float(s)); emit(float(a));
  emit(packUnorm4x8(vec4(a & 255, b & 255, n, m) / 255)); emit(unpackSnorm4x8(a)); emit(unpackUnorm2x16(b));
  emit(unpackHalf2x16(packHalf2x16(vec2(n, m) / 8))); emit(unpackSnorm2x16(a));
}
