#version 460
#extension GL_EXT_demote_to_helper_invocation : require
// target: vulkan1.3
// A demoted invocation goes on feeding its neighbours' derivatives, but stores nothing.
layout(binding = 0) buffer Counter { uint survivors; };
layout(binding = 1) uniform sampler2D plane;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  if ((int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 3 == 0) demote;
  float bent = coords.x * coords.y;
  colour = texture(plane, vec2(bent, coords.z)) + dFdxFine(bent) * 10;
  atomicAdd(survivors, 1);
}
