#version 460
// Projective sampling, and gathers with constant, varying and fourfold offsets.
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler3D volume;
layout(location = 0) in vec4 coords;
layout(location = 1) flat in int choice;
layout(location = 0) out vec4 results[5];

void main() {
  // A divisor that is a power of two gives both sides the same coordinates, however they divide.
  vec4 projective = vec4(coords.xyz, 1 << choice % 3);
  results[0] = textureProj(plane, projective) + 2 * textureProjLod(plane, projective.xyw, 1);
  results[1] = textureProj(volume, projective) + 2 * textureProjOffset(plane, projective, ivec2(1, 2));
  results[2] = textureGather(plane, coords.xy, 1) + 2 * textureGatherOffset(plane, coords.xy, ivec2(-2, 1), 3);
  results[3] = textureGatherOffsets(plane, coords.xy, ivec2[](ivec2(0, 1), ivec2(-3, 2), ivec2(4, 0), ivec2(1, -1)), 2);
  results[4] = textureGatherOffset(plane, coords.xy, ivec2(choice - 4, 1));
}
