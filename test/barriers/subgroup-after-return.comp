#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };

// The odd invocations must stay out of the operation, whatever the size of a subgroup.
void main() {
  uint id = gl_LocalInvocationIndex;
  if (id % 2u == 1u) return;
  barrier();
  uint parities = subgroupOr(1u << (id % 2u));
  barrier();
  data[id] = 100u + parities;
}
