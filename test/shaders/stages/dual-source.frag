#version 460
// Two sources for one blended target.
layout(location = 0) in vec4 coords;
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 factor;

void main() {
  colour = coords;
  factor = abs(coords.zxyy) / 2;
}
