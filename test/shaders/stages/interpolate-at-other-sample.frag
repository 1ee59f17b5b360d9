#version 460
// scene: {"samples": 4}
// Shading per sample, and asking about a different one.
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() { colour = interpolateAtSample(coords, 3 - gl_SampleID); }
