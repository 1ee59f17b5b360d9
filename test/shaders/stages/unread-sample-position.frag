#version 460
// scene: {"samples": 4}
// To list the built-in is enough to shade each sample.
layout(binding = 0) buffer Counter { uint invocations; };
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  gl_SamplePosition;
  atomicAdd(invocations, 1);
  colour = coords;
}
