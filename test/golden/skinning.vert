#version 460
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uvec4 joints;
layout(location = 3) in vec4 weights;
layout(binding = 0) uniform Camera { mat4 projection; mat4 view; } camera;
layout(set = 1, binding = 0) readonly buffer Skeleton { mat4 bones[]; };
layout(push_constant) uniform Object { mat4 model; } object;
layout(location = 0) out vec3 world_normal;

void main() {
  mat4 skin = mat4(0);
  for (int i = 0; i < 4; i++) skin += weights[i] * bones[joints[i]];
  mat4 world = object.model * skin;
  gl_Position = camera.projection * camera.view * world * vec4(position, 1);
  world_normal = normalize(mat3(world) * normal);
}
