#version 460
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(coords.xy, gl_SamplePosition); }
