#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

// Neither loop would end for an invocation that was not meant to run it.
uint count_up(uint by) {
  uint total = 0u;
  while (total < 6u) total += by;
  return total;
}

uint tally(uint by) {
  uint rounds = 0u;
  for (uint i = 0u; i < 6u; i += by) {
    barrier();
    atomicAdd(data[8], 1u);
    ++rounds;
  }
  return rounds;
}

void main() {
  uint id = gl_LocalInvocationIndex;
  uint result = 0u;
  if (id > 100u * inputs.x) result = tally(inputs.z) + tally(count_up(inputs.z));
  if (id >= inputs.x) return;
  data[id] = result + 10u * tally(inputs.y) + id;
}
