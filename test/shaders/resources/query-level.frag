#version 460
// scene: {"runs": 4, "sampler": {"lodMinClamp": 0.25, "lodMaxClamp": 1.375}}
// The first result follows the sampler's clamps and mip filter, and the second does not. The clamps differ, since
// lavapipe's query ignores equal ones, against the Vulkan specification's "LOD Query".
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler3D volume;
layout(location = 0) out vec4 levels;

void main() {
  // Each quad has its own scale.
  ivec2 quad = ivec2(gl_FragCoord.xy) / 2;
  float scale = exp2(quad.x % 6 * 0.7 - 1.2) / 16;
  levels = vec4(textureQueryLod(plane, gl_FragCoord.xy * scale), textureQueryLod(volume, vec3(0, 0, gl_FragCoord.y * scale)));
}
