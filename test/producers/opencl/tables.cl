constant ushort kSquares[2][4] = {{0, 1, 4, 9}, {16, 25, 36, 49}};
constant char kDigits[] = "0123456789abcdef";
constant struct { char shift; float weight; } kRows[2] = {{1, 0.5f}, {3, 4.0f}};

__attribute__((noinline)) int add_up(constant int* values, int count) {
  int sum = 0;
  while (count-- > 0) sum += *values++;
  return sum;
}

constant int kPrimes[5] = {2, 3, 5, 7, 11};

// One function reads both a table of the program and an argument.
__attribute__((reqd_work_group_size(8, 1, 1))) kernel void tables(global int4* out,
                                                                  constant int* given) {
  uint i = get_global_id(0);
  out[i] = (int4)(kSquares[i / 4][i % 4] + (&kSquares[0][0])[7 - i], kDigits[i * 2],
                  (i << kRows[i & 1].shift) * kRows[i & 1].weight,
                  add_up(i & 1 ? given : &kPrimes[1], i / 2 + 1));
}
