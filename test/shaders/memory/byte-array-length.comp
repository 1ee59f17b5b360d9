#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
// target: vulkan1.2
// These buffers end within a word, which a WebGPU binding cannot.
#include "../compute.glsl"

layout(binding = 0) buffer Bytes { uint header; uint8_t bytes[]; };
layout(binding = 1) readonly buffer Shorts { uint16_t shorts[]; };

void main() {
  emit(bytes.length()); emit(shorts.length());
  emit(uint(shorts[shorts.length() - 1 - ID]));
  bytes[bytes.length() - 1 - ID] = uint8_t(word(0));
}
