#version 460
// Shading per sample, the input mask has only this invocation's bit.
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(coords.xy, gl_SampleID, gl_SampleMaskIn[0]); }
