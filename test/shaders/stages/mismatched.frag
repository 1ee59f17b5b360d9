#version 460
layout(location = 0) in vec2 wide;
layout(location = 1) flat in vec2 face;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(wide, face); }
