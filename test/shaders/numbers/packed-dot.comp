#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
// target: vulkan1.3
// Integer dot products, packed and not, with saturating accumulation.
#include "../compute.glsl"

void main() {
  uint a = word(0), b = word(1);
  emit(dotPacked4x8EXT(a, b)); emit(dotPacked4x8EXT(int(a), int(b))); emit(dotPacked4x8EXT(int(a), b));
  emit(dotPacked4x8AccSatEXT(a, b, 0xffff0000u | word(2)));
  emit(dotPacked4x8AccSatEXT(int(a), int(b), 0x7fffe000));
  emit(dotPacked4x8AccSatEXT(int(a), b, -0x7fffe000));
  emit(dotEXT(unpack8(int(a)), unpack8(int(b))));
  emit(dotEXT(unpack16(a), unpack16(b)));
  emit(dotEXT(ivec3(a, b, 3), ivec3(word(2), word(3), word(4))));
}
