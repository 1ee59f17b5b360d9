#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

void main() {
  uint id = gl_LocalInvocationIndex;
  cells[id] = id < inputs.x ? data[id] : 0u;
  if (id >= inputs.x) return;
  for (uint stride = 4u; stride > 0u; stride >>= 1) {
    barrier();
    if (id < stride) cells[id] += cells[id + stride];
  }
  barrier();
  data[id] = cells[0];
}
