#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_arithmetic : require
// target: vulkan1.2
// A matrix of 4-bit weights times a vector of 8-bit activations, as language models compute it: blocks
// of 18 and 34 bytes with f16 scales, an aliased view, push constants, a barrier loop and subgroups.
layout(local_size_x_id = 0, local_size_x = 16) in;
layout(constant_id = 1) const uint kRows = 3;

struct WeightBlock { float16_t scale; uint8_t nibbles[16]; };
struct ActivationBlock { float16_t scale; int8_t values[32]; };
struct ActivationPairs { float16_t scale; int16_t pairs[16]; };
layout(binding = 0) readonly buffer Weights { WeightBlock weights[]; };
layout(binding = 1) readonly buffer Activations { ActivationBlock activations[]; };
layout(binding = 1) readonly buffer Pairs { ActivationPairs activation_pairs[]; };
layout(binding = 2) writeonly buffer Sums { float sums[]; };
layout(binding = 3) writeonly buffer Requantized { int8_t requantized[]; };
layout(push_constant) uniform Shape { uint extra_blocks; uint16_t first_row; float gain; } shape;

shared float partial[gl_WorkGroupSize.x];

int block_dot(uint w, uint a) {
  int sum = 0;
  [[unroll]] for (uint i = 0; i < 16; i += 2) {
    u8vec2 both = u8vec2(weights[w].nibbles[i], weights[w].nibbles[i + 1]);
    ivec2 low = ivec2(both & uint8_t(15)) - 8, high = ivec2(both >> 4) - 8;
    ivec2 first = ivec2(unpack8(activation_pairs[a].pairs[i / 2]));
    sum += low.x * first.x + low.y * first.y;
    sum += high.x * activations[a].values[i + 16] + high.y * activations[a].values[i + 17];
  }
  return sum;
}

void main() {
  const uint lane = gl_LocalInvocationID.x, blocks = 20 + shape.extra_blocks % 4;
  for (uint r = 0; r < kRows; r++) {
    const uint row = gl_WorkGroupID.x * kRows + r;
    float sum = 0;
    for (uint b = lane; b < blocks; b += gl_WorkGroupSize.x) {
      const uint w = (row + shape.first_row % 8) * blocks + b;
      sum += float(weights[w].scale) * float(activations[b].scale) * block_dot(w, b);
    }
    requantized[row * gl_WorkGroupSize.x + lane] = int8_t(subgroupMax(block_dot(row, lane)) >> 6) + int8_t(lane);
    partial[lane] = sum;
    barrier();
    for (uint stride = 8; stride > 0; stride >>= 1) {
      if (lane < stride) partial[lane] += partial[lane + stride];
      barrier();
    }
    if (lane == 0) sums[row] = partial[0] * shape.gain;
    barrier();
  }
}
