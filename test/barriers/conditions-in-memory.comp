#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

shared uint rounds;
uint step_size;

void rotate(inout uint value) {
  cells[gl_LocalInvocationIndex] = value;
  barrier();
  value = cells[(gl_LocalInvocationIndex + 1u) % 8u];
  barrier();
}

void main() {
  uint id = gl_LocalInvocationIndex;
  if (id == 0u) rounds = inputs.y;
  step_size = inputs.z;
  barrier();
  uint value = id;
  for (uint i = 0u; i < rounds; ++i) rotate(value);
  if (step_size == 0u) rotate(value);
  if (step_size != 0u) value = 99u;
  if (data[8] == 9u) rotate(value);
  data[id] = value;
}
