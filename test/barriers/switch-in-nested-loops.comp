#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
layout(binding = 1) uniform Inputs { uvec4 inputs; };
shared uint cells[8];

shared uint plan[4];

void main() {
  uint id = gl_LocalInvocationIndex;
  if (id < 4u) plan[id] = id;
  barrier();
  uint value = id;
  for (uint outer = 0u; outer < 3u; ++outer) {
    for (uint inner = 0u;; ++inner) {
      switch (plan[inner]) {
        case 0u:
          cells[id] = value;
          barrier();
          value = cells[7u - id];
          if (plan[outer] == 1u) break;
          value += 10u;
          break;
        case 1u:
          barrier();
          continue;
        default:
          value += 100u;
      }
      if (plan[inner] == 2u) break;
      value += 1000u;
    }
  }
  data[id] = value;
}
