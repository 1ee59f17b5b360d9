#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint count; uint values[]; } data;

void divide(uint a, uint b, out uint quotient, inout uint remainders) {
  quotient = a / b;
  remainders += a % b;
}

uint bucket(uint x) {
  if (x < 10) return 0;
  else if (x < 100) return 1;
  else if (x < 1000 && x % 2 == 0) return 2;
  return 3;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= data.values.length()) return;
  uint x = data.values[index];
  uint digits = 0;
  while (x > 9) divide(x, 10, x, digits);
  do { digits >>= 1; } while (digits > 15);
  switch (bucket(digits)) {
    case 0: x++; break;
    case 1:
    case 2: x *= 2; break;
    default: atomicAdd(data.count, 1);
  }
  data.values[index] = x;
}
