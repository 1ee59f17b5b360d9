#version 460
// An input's qualifier also turns on shading per sample, which leaves one bit in the mask.
layout(location = 0) sample in vec4 coords;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(coords.xyz, gl_SampleMaskIn[0]); }
