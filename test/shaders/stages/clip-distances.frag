#version 460
layout(push_constant) uniform Push { layout(offset = 80) vec4 tint; };
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() { colour = coords * tint; }
