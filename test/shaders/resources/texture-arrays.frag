#version 460
// Arrays of textures and samplers: constant and dynamic indices, and through parameters.
layout(binding = 0) uniform sampler2D combined[3];
layout(binding = 1) uniform texture2D textures[2];
layout(binding = 2) uniform sampler samplers[2];
layout(set = 1, binding = 0) uniform sampler2DShadow shadows[2];
layout(push_constant) uniform Push { int index; };
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[4];

vec4 one(sampler2D map) { return texture(map, coords.xy) * textureSize(map, 1).x; }
vec4 from(sampler2D maps[3], int i) { return one(maps[i]); }
vec4 apart(texture2D map, sampler how) { return texture(sampler2D(map, how), coords.zy); }

void main() {
  results[0] = one(combined[2]) + from(combined, index % 3);
  results[1] = apart(textures[index % 2], samplers[1 - index % 2]) + 2 * apart(textures[0], samplers[0]);
  results[2] = vec4(0);
  for (int i = 0; i < 3; i++) results[2] += texture(combined[i], coords.xz) * (i + 1);
  results[3] = vec4(texture(shadows[index % 2], abs(coords.xyz)));
}
