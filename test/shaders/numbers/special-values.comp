#version 460
#extension GL_GOOGLE_include_directive : require
// NaN and infinity, and constant operands that WGSL would reject.
#include "../compute.glsl"

layout(binding = 0) uniform Control { uint never; };

void main() {
  const float infinity = 1.0 / 0.0;
  float values[4] = float[](real(0), infinity, -infinity, uintBitsToFloat(0x7fc00000u | word(0)));
  for (uint i = 0; i < 4; i++) {
    float x = values[(i + ID) % 4];
    emit(isnan(x)); emit(isinf(x));
  }
  emit(uvec2(isinf(vec2(values[ID % 4], 3.4028234e38))));
  emit(floatBitsToUint(values[1 + ID % 2]));
  emit(word(1) + uint(-2147483648)); emit(int(word(2)) * (-2147483647 - 1)); emit(word(3) * 0xffffffffu);
  if (never == 12345) {
    emit(word(0) / 0u); emit(int(word(0)) % 0); emit(word(0) << 32);
    emit(clamp(real(0), 1.0, 0.0)); emit(smoothstep(1.0, 1.0, real(0))); emit(ldexp(real(0), 200));
    emit(bitfieldExtract(word(0), 30, 8));
  }
}
