#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_AMD_shader_trinary_minmax : require
// The least, greatest and middle of three, for each kind of number.
#include "../compute.glsl"

void main() {
  uint a = word(0), b = word(1), c = word(2);
  emit(min3(a, b, c)); emit(max3(a, b, c)); emit(mid3(a, b, c));
  ivec2 i = ivec2(a, word(3)), j = ivec2(b, word(4)), k = ivec2(c, word(5));
  emit(min3(i, j, k)); emit(max3(i, j, k)); emit(mid3(i, j, k));
  vec4 x = real4(0), y = real4(4), z = real4(8);
  emit(min3(x, y, z)); emit(max3(x, y, z)); emit(mid3(x, y, z));
}
