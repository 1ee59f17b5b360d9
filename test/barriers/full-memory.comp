#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };

// All the workgroup memory that WebGPU gives by default, so none is left for a vote.
shared uvec4 cells[1024];

void main() {
  uint id = gl_LocalInvocationIndex;
  if (id >= inputs.x) return;
  uint sum = 0u;
  for (uint i = 0u; i < inputs.y; ++i) {
    cells[id] = uvec4(data[id]);
    barrier();
    sum += cells[id].y;
  }
  data[id] = sum;
}
