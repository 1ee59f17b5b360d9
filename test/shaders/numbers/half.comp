#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// f16 in arithmetic and in buffers.
#include "../compute.glsl"

layout(binding = 0) uniform Weights { f16vec3 weight; float16_t offset; f16mat2 turn; };
layout(binding = 1) buffer Halves { f16vec4 halves[]; };

void main() {
  f16vec4 h = halves[ID];
  h.xyz = fma(h.xyz, weight, f16vec3(offset));
  h.zw = turn * h.zw;
  halves[ID] = max(h, float16_t(-0.5));
  halves[ID + 16].y = float16_t(real(0)) * 2.0hf;
  halves[ID + 32].zw = unpackFloat2x16(word(0) & 0xbbffbbffu);
  emit(packFloat2x16(halves[ID + 48].yx));
  emit(uint(float16BitsToUint16(halves[ID + 48].z)));
  emit(vec4(halves[ID + 64]));
}
