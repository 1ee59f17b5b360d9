// A pointer that is one variable or another, and one that is one buffer or another.
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void choose(global int* evens,
                                                                  global int* odds) {
  int i = get_global_id(0);
  int low = 1, high = 2;
  int* chosen = i < 2 ? &low : &high;
  int** indirect = &chosen;
  **indirect += 5 + i;
  (i & 1 ? odds : evens)[i / 2] = low * 100 + high;
}
