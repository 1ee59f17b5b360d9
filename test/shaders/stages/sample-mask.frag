#version 460
// Shading per pixel, the input mask has every covered sample, and the output mask can only remove some.
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(coords.xyz, gl_SampleMaskIn[0]);
  gl_SampleMask[0] = int(gl_FragCoord.x) | 1;
}
