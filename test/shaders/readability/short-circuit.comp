#version 460
#extension GL_GOOGLE_include_directive : require
// && and || must skip, and keep the order of, their operands' side effects.
#include "../compute.glsl"

uint trace = 0;
bool test(uint i) { trace = trace * 8 + i + 1; return word(i) % 2 == 0; }
void report(bool result) { emit(result); emit(trace); trace = 0; }

void main() {
  report(test(0) && test(1));
  report(test(0) || test(1));
  report(test(0) && test(1) || test(2) && test(3));
  report((test(0) || test(1)) && (test(2) || !test(3)));
  report(!(test(4) && test(5)) && test(6));
  report(test(0) ^^ test(1));
  report(test(2) ? test(3) : test(4) || test(5));

  bool first = test(1);
  bool second = test(2);
  report(first && second);

  uint n = word(7) % 4;
  report(n++ > 1 && n++ > 2);
  report(n > 2 || (n += 5) > 6);
  emit(n);

  // The right side would see the store if it were evaluated late.
  bool was_small = n < 5;
  n = 100;
  report(test(3) && was_small);

  uint i = 0;
  while (i < 6 && (test(i) || test(i + 1))) i++;
  report(i > 2);
  if (test(0) && atomicAdd(word_results[ID * 64 + 63], 1) % 2 == 0) emit(7);
}
