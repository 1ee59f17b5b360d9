#version 460
// scene: {"sampler": {"lodMinClamp": 1, "lodMaxClamp": 1}}
// A sampler that allows one level makes the shader's level, bias and gradients irrelevant.
layout(binding = 0) uniform sampler2DShadow plane;
layout(location = 0) in vec4 coords;
layout(location = 0) out vec4 colour;

void main() {
  vec3 p = vec3(coords.xy, abs(coords.z));
  colour = vec4(textureLod(plane, p, 2), texture(plane, p, 1.5), textureGrad(plane, p, coords.xy, coords.yz),
                textureLodOffset(plane, p, coords.x * 2, ivec2(1, -1)));
}
