#version 460
#extension GL_GOOGLE_include_directive : require
// Chains of conditions, with and without work between an `else` and the next `if`.
#include "../compute.glsl"

uint probes = 0;
uint probe(uint i) { probes = probes * 10 + i + 1; return word(i) % 3; }

uint classify(float x) {
  if (x < -0.5) return 1;
  else if (x < 0) return 2;
  else if (x < 0.5) { if (x > 0.25) return 3; }
  else return 4;
  return 5;
}

void main() {
  if (probe(0) == 0) emit(10);
  else if (probe(1) == 0) emit(11);
  else if (probe(2) == 0) emit(12);
  else emit(13);
  emit(probes);

  uint x = word(3) % 8;
  if (x == 0) {
    emit(20);
  } else {
    x += word(4) % 2;
    if (x == 3) emit(21);
    else if (x > 5) emit(22);
  }
  if (x < 2) {
  } else {
    if (x < 4) emit(23);
    emit(24);
  }
  if (!(x > 3)) { if (x == 1) emit(25); } else emit(26);
  emit(x < 2 ? probe(5) : x < 5 ? probe(6) + 10 : 77);
  emit(probes);
  for (uint i = 0; i < 6; i++) emit(classify(real(i)));
}
