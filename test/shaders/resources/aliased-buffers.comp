#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// One binding seen through several types.
#include "../compute.glsl"

layout(binding = 0) buffer AsWords { uint as_words[]; };
layout(binding = 0) buffer AsVectors { ivec4 as_vectors[]; };
layout(binding = 0) buffer AsShorts { uint16_t as_shorts[]; };
layout(binding = 1) uniform AsMatrix { mat4 as_matrix; };
layout(binding = 1) uniform AsColumns { vec4 first; vec4 others[3]; };

void main() {
  emit(as_vectors[ID + 16]); emit(as_words[64 + ID]); emit(uint(as_shorts[129 + ID]));
  as_words[4 * ID] = word(0);
  as_vectors[ID].z = int(word(1));
  as_shorts[8 * ID + 7] = uint16_t(word(2));
  emit(as_matrix * first + others[ID % 3]);
}
