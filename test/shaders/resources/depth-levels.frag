#version 460
// scene: {"runs": 4}
// A bias and gradients on an image that is also compared.
layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform samplerShadow comparing;
layout(binding = 2) uniform sampler plain;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  // Each quad has its own scale. Devices estimate the level, so none is near halfway between two.
  ivec2 quad = ivec2(gl_FragCoord.xy) / 2;
  float scale = exp2(quad.x % 4 - 1) / 16;
  vec2 p = (gl_FragCoord.xy - 15.25) * scale;
  colour.r = texture(sampler2DShadow(depth, comparing), abs(coords.xyz));
  colour.g = texture(sampler2D(depth, plain), p, quad.y % 3 - 1.25).x;
  colour.b = textureGrad(sampler2D(depth, plain), coords.xy, vec2(scale / 4, 0), vec2(0, scale * 1.75)).x;
  colour.a = textureLod(sampler2D(depth, plain), coords.xy, coords.z * 2 + 1).x;
}
