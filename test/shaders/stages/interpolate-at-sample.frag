#version 460
// vertex: ../perspective.vert
// scene: {"samples": 4}
layout(location = 0) in vec4 coords;
layout(location = 1) noperspective in vec2 screen;
layout(location = 2) flat in float level;
layout(location = 3) in vec2 list[2];
layout(location = 0) out vec4 results[3];

void main() {
  int index = int(gl_FragCoord.x) % 4;
  results[0] = interpolateAtSample(coords, 3);
  results[1] = vec4(interpolateAtSample(screen, index), interpolateAtSample(level, index), interpolateAtSample(coords.y, index));
  results[2] = vec4(0);
  if (index != 1) results[2].xy = interpolateAtSample(list[index % 2], 3 - index);
}
