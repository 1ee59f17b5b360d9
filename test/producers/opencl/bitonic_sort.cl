__attribute__((noinline)) void order(local int* a, local int* b, bool ascending) {
  if ((*a > *b) != ascending) return;
  int held = *a;
  *a = *b;
  *b = held;
}

__attribute__((reqd_work_group_size(16, 1, 1))) kernel void bitonic_sort(global int* values) {
  local int keys[16];
  uint i = get_local_id(0);
  keys[i] = values[i];
  for (uint size = 2; size <= 16; size *= 2) {
    for (uint gap = size / 2; gap > 0; gap /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if ((i ^ gap) > i) order(&keys[i], &keys[i ^ gap], (i & size) == 0);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  values[i] = keys[i];
}
