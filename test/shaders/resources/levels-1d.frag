#version 460
// scene: {"runs": 4}
// A 1D image has levels, whether or not the shader names one.
layout(binding = 0) uniform sampler1D implicit;
layout(binding = 1) uniform sampler1D biased;
layout(binding = 2) uniform sampler1D graded;
layout(binding = 3) uniform sampler1D counted;
layout(binding = 4) uniform sampler1D projected;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[3];

void main() {
  results[0] = texture(implicit, coords.x * 4) + 2 * textureProj(projected, vec2(coords.y * 8, 2));
  results[1] = texture(biased, coords.y, 1.5) + 2 * textureGrad(graded, coords.z, coords.x / 4, coords.y / 4);
  results[2] = vec4(textureQueryLevels(counted));
}
