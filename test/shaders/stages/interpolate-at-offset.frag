#version 460
// vertex: ../perspective.vert
// Offsets are sixteenths, which every device holds exactly.
layout(location = 0) in vec4 coords;
layout(location = 1) noperspective in vec2 screen;
layout(location = 2) flat in float level;
layout(location = 3) in vec2 list[2];
layout(location = 0) out vec4 results[3];

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 offset = (pixel % 16 - 8) / 16.0;
  results[0] = interpolateAtOffset(coords, vec2(0.4375, -0.25));
  results[1] = vec4(interpolateAtOffset(screen, offset), interpolateAtOffset(level, offset), interpolateAtOffset(coords.y, offset));
  results[2] = vec4(0);
  if ((pixel.x + pixel.y) % 3 == 0) results[2].xy = interpolateAtOffset(list[1], offset);
  for (int i = 0; i < pixel.x % 3; i++) results[2].zw += interpolateAtOffset(list[i], offset.yx);
}
