#version 460
// vertex: ../perspective.vert
// Shading per sample, an offset still counts from the pixel's center.
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[2];

void main() {
  results[0] = interpolateAtOffset(coords, vec2(0.25, gl_SampleID / 8.0 - 0.5));
  results[1] = vec4(interpolateAtOffset(coords.xy, gl_SamplePosition - 0.5), gl_FragCoord.xy);
}
