#version 460
// scene: {"runs": 4}
layout(binding = 0) uniform usampler2D plane;
layout(location = 0) out uvec4 results[2];

void main() {
  // Two texels to a pixel along x, which is level 1.
  vec2 p = (floor(gl_FragCoord.xy) - 15.75) / vec2(8, 16);
  results[0] = texture(plane, p);
  results[1] = texture(plane, p, int(gl_FragCoord.y) / 8 - 2.0);
}
