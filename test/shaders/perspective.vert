#version 460
// Corners at very different distances, so that interpolation without perspective is far off.
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 attribute1;
layout(location = 0) out vec4 coords;
layout(location = 1) noperspective out vec2 screen;
layout(location = 2) flat out float level;
layout(location = 3) out vec2 list[2];

void main() {
  gl_Position = position * (1 + gl_VertexIndex % 3 * 2);
  coords = attribute1;
  screen = attribute1.yz;
  level = attribute1.x;
  list = vec2[](attribute1.zx, position.xy);
}
