#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

// Half of the invocations finish in each round.
void main() {
  uint id = gl_LocalInvocationIndex;
  cells[id] = data[id];
  for (uint stride = 4u; stride > 0u; stride >>= 1) {
    barrier();
    if (id >= stride) return;
    cells[id] += cells[id + stride];
    data[id] = cells[id];
  }
}
