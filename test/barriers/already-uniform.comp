#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

uint twice(uint x) { return 2u * x; }

// The counter and the function each hold varying values too, but not where it matters.
void main() {
  uint id = gl_LocalInvocationIndex;
  uint i;
  uint sum = 0u;
  for (i = 0u; i < twice(id); ++i) sum += 1u;
  for (i = 0u; i < twice(inputs.y) + gl_WorkGroupID.x; ++i) {
    cells[id] = sum;
    barrier();
    sum = cells[(id + 1u) % 8u];
    barrier();
  }
  if (id == 7u) return;
  data[id] = sum;
}
