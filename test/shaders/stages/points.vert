#version 460
// Points of one pixel, the only size that WebGPU has.
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 coords;

void main() {
  // On a pixel's centre, the point coordinate is exactly one half.
  gl_Position = vec4((floor(position.xy * vec2(20, 16)) + 0.5) / vec2(20, 16), 0.5, 1);
  gl_PointSize = 1;
  coords = position;
}
