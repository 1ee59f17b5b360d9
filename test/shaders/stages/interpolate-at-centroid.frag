#version 460
// vertex: ../perspective.vert
// scene: {"depthCompare": "always"}
// Any place in both the pixel and the primitive will do. The two sides choose the same one until a depth test removes
// samples from the input mask.
layout(location = 0) in vec4 coords;
layout(location = 1) noperspective in vec2 screen;
layout(location = 2) flat in float level;
layout(location = 3) in vec2 list[2];
layout(location = 0) out vec4 results[3];

void main() {
  results[0] = interpolateAtCentroid(coords);
  results[1] = vec4(interpolateAtCentroid(screen), interpolateAtCentroid(level), coords.x);
  results[2] = vec4(interpolateAtCentroid(list[1]), list[0]);
}
