#version 460
// scene: {"runs": 4, "sampler": {"lodMinClamp": 0.25, "lodMaxClamp": 32}}
// The level of 1D, layered, depth and cube images. Only the number of levels limits it from above.
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2DArray planes;
layout(binding = 2) uniform sampler2DShadow depth;
layout(binding = 3) uniform samplerCube cube;
layout(location = 0) out vec4 levels[3];

void main() {
  ivec2 quad = ivec2(gl_FragCoord.xy) / 2;
  float scale = exp2(quad.x % 6 * 0.7 - 1.2) / 16;
  vec2 p = gl_FragCoord.xy * scale;
  levels[0] = vec4(textureQueryLod(line, p.x), textureQueryLod(planes, p));
  levels[1] = vec4(textureQueryLod(depth, p), texture(depth, vec3(p, 0.5)), 0);
  levels[2] = vec4(textureQueryLod(cube, vec3((gl_FragCoord.xy - quad * 2) * scale, 1)), 0, 0);
}
