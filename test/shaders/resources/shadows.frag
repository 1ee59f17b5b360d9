#version 460
// Comparison in every dimension, through a parameter, and a texture that is also sampled plainly.
layout(binding = 0) uniform sampler2DShadow plane;
layout(binding = 1) uniform sampler2DArrayShadow cascades;
layout(binding = 2) uniform samplerCubeShadow cube;
layout(binding = 3) uniform texture2D both_ways;
layout(binding = 4) uniform samplerShadow comparing;
layout(binding = 5) uniform sampler nearest;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 results[4];

float lit(sampler2DShadow map, vec3 p) { return textureOffset(map, p, ivec2(1, -1)); }

void main() {
  vec3 p = vec3(coords.xy, abs(coords.z));
  results[0] = vec4(texture(plane, p), textureLod(plane, p, 0), lit(plane, p), textureProj(plane, vec4(p, 2)));
  results[1] = vec4(texture(cascades, vec4(p.xy, coords.x * 3, p.z)), texture(cube, vec4(coords.xyz, 0.5)), textureSize(plane, 1));
  results[2] = textureGather(plane, p.xy, p.z) + 2 * textureGather(cascades, vec3(p.xy, 1), p.z);
  results[3] = vec4(texture(sampler2DShadow(both_ways, comparing), p), texture(sampler2D(both_ways, nearest), p.xy).x,
                    textureLod(sampler2D(both_ways, nearest), p.xy, 1).x, texelFetch(sampler2D(both_ways, nearest), ivec2(p.z * 3), 1).x);
}
