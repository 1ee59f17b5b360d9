#version 460
#extension GL_GOOGLE_include_directive : require
// Variables whose first store is not where they may be declared.
#include "../compute.glsl"

void main() {
  uint in_both_arms;
  if (word(0) % 2 == 0) { in_both_arms = word(1); } else { in_both_arms = word(2) + 1; }
  emit(in_both_arms);

  uint carried;
  for (uint i = 0; i < 4; i++) {
    if (i > 0) emit(carried);
    carried = word(i) ^ i;
  }
  emit(carried);

  uint set_once;
  for (uint i = 0; i < 3; i++) {
    if (i == 0) set_once = word(5);
    set_once += i;
    emit(set_once);
  }

  uint step;
  for (uint i = 0; i < 9; i += step) {
    step = 1 + word(i) % 3;
    if (step == 2) continue;
    emit(i);
  }

  uvec3 by_parts;
  by_parts.y = word(6);
  by_parts.xz = uvec2(by_parts.y >> 3, word(7));
  emit(by_parts);

  uint in_cases;
  switch (word(8) % 3) {
    case 0: in_cases = 5; break;
    case 1: in_cases = 6;
    default: in_cases = word(9);
  }
  emit(in_cases);

  uint last;
  do { last = word(word_count % 16); emit(last); } while (last % 4 == 0 && word_count < 40);

  uint x = word(10);
  uint before = x;
  x = x * 3;
  { uint x = before + 1; emit(x); }
  emit(before);
  emit(x);
}
