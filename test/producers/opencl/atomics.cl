__attribute__((reqd_work_group_size(8, 1, 1))) kernel void atomics(global int* cells,
                                                                   global float* reals) {
  int i = get_global_id(0);
  atomic_sub(&cells[0], i);
  atomic_dec(&cells[1]);
  atomic_min(&cells[2], i - 5);
  atomic_max((global uint*)&cells[3], (uint)(i - 5));
  atomic_or(&cells[4], 1 << i);
  atomic_and(&cells[5], ~(2 << i));
  atomic_xor(&cells[6], 3 << i);
  if (i == 3) reals[2] = atomic_xchg(&reals[1], 2.5f);
  union { uint bits; float real; } seen, next;
  do {
    seen.real = reals[0];
    next.real = seen.real + i;
  } while (atomic_cmpxchg((volatile global uint*)reals, seen.bits, next.bits) != seen.bits);
}
