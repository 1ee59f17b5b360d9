#version 460
// A kill ends the invocation: inside a call, and as the only way out of a loop.
layout(binding = 0) buffer Counters { uint before; uint after; };
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

float checked(float x) {
  if (x < -0.4) discard;
  return x * 2;
}

void main() {
  atomicAdd(before, 1);
  colour = vec4(checked(coords.x), checked(coords.y), 0, 1);
  if (coords.z > 0.5) {
    for (int i = 0;; i++) {
      if (i > coords.w * 3) discard;
    }
  }
  atomicAdd(after, 1);
}
