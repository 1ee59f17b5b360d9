#version 460
#extension GL_GOOGLE_include_directive : require
// Loops that are, or only look like, `for` and `while`.
#include "../compute.glsl"

uint calls = 0;
bool below(uint i, uint limit) { calls++; return i < limit; }

uint find(uint mask) {
  for (uint i = 0; i < 8; i++) {
    for (uint j = i; j < 8; j += 2) {
      if ((word(j) & mask) == 0) return i * 8 + j;
      if (word(j) % 5 == 0) break;
    }
  }
  return 99;
}

void main() {
  uint sum = 0;
  for (uint i = 0; i < 10; i++) {
    if (word(i) % 3 == 0) continue;
    if (word(i) % 11 == 0) break;
    sum += word(i);
  }
  emit(sum);

  uint n = word(0) % 9;
  while (n > 0) {
    n--;
    if (n % 2 == 1) continue;
    sum = sum * 31 + n;
  }
  emit(sum);

  uint after;
  for (after = 0; below(after, word(1) % 6); after++) sum ^= after << 4;
  emit(uvec3(after, calls, sum));

  for (uint low = 0, high = 9; low < high; low++, high -= 2) {
    if (word(low) > word(high)) continue;
    sum += low * high;
  }
  emit(sum);

  uint k = 0;
  while (k++ < word(2) % 5) sum += k;
  emit(uvec2(k, sum));

  do {
    k += 3;
    if (word(k % 16) % 2 == 0) continue;
    sum += k;
  } while (k < 20);
  emit(sum);

  for (uint i = 0; i < 6; i++) {
    switch (word(i) % 4) {
      case 0: continue;
      case 1: i++; break;
      case 2: sum++;
      default: sum *= 3;
    }
    sum += i;
  }
  emit(sum);

  for (uint a = 1, b = 1, t; a < 100; t = a, a = b, b += t) sum += a;
  for (;;) { if (++k % 7 == 0) break; }
  for (uint i = 0; i < 8 && word(i) % 4 != 0; i++) sum -= i;
  for (float f = 0; f < 1; f += 0.3) emit(f * real(0));
  emit(uvec3(sum, k, find(3)));
}
