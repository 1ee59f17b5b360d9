#version 460
// An offset is in texels of the level that is read, also when it is a specialization constant.
layout(constant_id = 0) const int STEP = 1;
layout(binding = 0) uniform sampler2D plane;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[2];

void main() {
  results[0] = textureLodOffset(plane, coords.xy, 1, ivec2(STEP, 0));
  results[1] = textureOffset(plane, coords.xy * 4, ivec2(-2 * STEP, STEP + 2));
}
