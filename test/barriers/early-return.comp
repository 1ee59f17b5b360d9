#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

// Sums a table in tiles, as an n-body step does. The last invocations leave before any barrier.
void main() {
  uint id = gl_LocalInvocationIndex;
  if (id >= inputs.x) return;
  uint sum = 0u;
  for (uint tile = 0u; tile < inputs.y; ++tile) {
    cells[id] = id + 10u * tile;
    barrier();
    for (uint j = 0u; j < inputs.x; ++j) sum += cells[j];
    barrier();
  }
  data[id] = sum + id;
}
