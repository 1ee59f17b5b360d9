#version 450
// y = a * x + y. WebGPU has no push constants, so the host learns from reflection where they went.
layout(local_size_x = 64) in;

layout(set = 0, binding = 3, std430) readonly buffer X { float values[]; } x;
layout(set = 1, binding = 0, std430) buffer Y { float values[]; } y;
layout(push_constant) uniform Parameters {
  uint count;
  layout(offset = 16) float a;
} parameters;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i < parameters.count) y.values[i] += parameters.a * x.values[i];
}
