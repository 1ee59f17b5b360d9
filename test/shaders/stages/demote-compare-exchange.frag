#version 460
#extension GL_EXT_demote_to_helper_invocation : require
// A demoted invocation's exchange never succeeds, and must not be tried for ever.
layout(binding = 0) buffer Pixels { uint owners[]; };
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uint at = pixel.y * 32 + pixel.x % 32;
  if (pixel.x % 3 == 0 || pixel.x >= 32) demote;
  uint old = atomicCompSwap(owners[at], owners[at], at);
  atomicCompSwap(owners[at], 0, 7);
  colour = vec4(coords.xyz, old % 16);
}
