#version 460
#extension GL_ARB_sparse_texture_clamp : require
// scene: {"runs": 6}
layout(binding = 0) uniform sampler2D plane;
layout(location = 0) out vec4 results[3];

void main() {
  ivec2 quad = ivec2(gl_FragCoord.xy) / 2;
  float scale = exp2(quad.x % 4 - 1) / 16;
  vec2 p = (gl_FragCoord.xy - 15.25) * scale;
  // Vulkan leaves the result undefined if this is above the sampler's highest level.
  float lowest = quad.y % 3 * 0.375;
  results[0] = textureClampARB(plane, p, lowest);
  results[1] = textureOffsetClampARB(plane, p, ivec2(1, -2), lowest, -1);
  results[2] = textureGradClampARB(plane, p, vec2(scale, 0), vec2(0), lowest);
}
