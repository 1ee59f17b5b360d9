#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
// target: vulkan1.2
// 8 and 16-bit members, where neighbouring invocations write parts of one word.
#include "../compute.glsl"

struct Packed { uint8_t flag; int16_t level; i8vec3 normal; u16vec2 uv; float weight; };
layout(binding = 0) buffer Bytes { uint8_t bytes[]; };
layout(binding = 1) buffer Shorts { int16_t shorts[]; };
layout(scalar, binding = 2) buffer Records { Packed records[]; };
layout(binding = 3) uniform Small { int8_t bias; u16vec3 steps; uint8_t table[3]; };
layout(push_constant) uniform Push { uint8_t mask; int16_t offset; };

void main() {
  bytes[ID] = (bytes[ID] + bytes[ID + 101]) ^ mask;
  shorts[ID] = shorts[ID + 33] / int16_t(3) + offset + int16_t(bias);
  Packed record = records[ID];
  emit(ivec3(record.normal)); emit(int(record.level)); emit(uvec3(steps)); emit(uint(table[ID % 3]));
  record.flag++;
  records[ID + 16] = record;
  records[ID].normal[ID % 3] = bias;
  records[ID].uv = steps.zx;
  emit(bytes.length()); emit(shorts.length());
}
