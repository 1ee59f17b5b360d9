#version 460
// scene: {"depthCompare": "less"}
// Without early tests, a fragment that fails the depth test still stores.
layout(binding = 0) buffer Counters { uint total; uint per_column[]; };
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  atomicAdd(total, 1);
  atomicAdd(per_column[int(gl_FragCoord.x)], 1);
  colour = coords;
}
