#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// 64-bit arithmetic, as scalars and vectors, in variables and in a buffer.
#include "../compute.glsl"

layout(binding = 0) buffer Wide { int64_t bias; u64vec2 pairs[]; };

void emit64(uint64_t x) { emit(unpack32(x)); }

void main() {
  uint64_t a = pairs[ID].x, b = pairs[ID].y;
  int64_t s = int64_t(a), t = int64_t(b);
  uint n = word(0) % 64;
  emit64(a + b); emit64(a - b); emit64(a * b); emit64(a / (b >> n | 1ul)); emit64(a % (b >> n | 1ul));
  emit64(s / (t >> (n % 60) | 1l)); emit64(-s); emit64(abs(s)); emit64(sign(s));
  emit64(a << n); emit64(a >> n); emit64(s >> n); emit64(~a & b | a ^ 0x123456789abcdef0ul);
  emit64(min(s, t)); emit64(max(a, b)); emit64(clamp(s, -(1l << 40), 1l << 62));
  emit(uvec4(a < b, s < t, a == b, s >= bias));
  emit64(int64_t(int(word(1)))); emit64(uint64_t(word(1))); emit(int(s)); emit(int(int16_t(s)));
  emit(float(a)); emit(float(s >> n)); emit64(int64_t(real(0) * 1e15)); emit64(uint64_t(abs(real(1)) * 1e19));
  uint64_t hash = 14695981039346656037ul;
  for (uint64_t i = 0; i < 4; i++) hash = (hash ^ word(uint(i))) * 1099511628211ul;
  pairs[ID] = pairs[ID].yx * hash + uint64_t(bias);
}
