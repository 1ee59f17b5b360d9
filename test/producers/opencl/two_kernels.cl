__attribute__((noinline)) int mirrored(local int* shared, int value) {
  shared[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  return shared[get_local_size(0) - 1 - get_local_id(0)];
}

// Together, their arrays would not fit in the 16 KiB that WebGPU promises.
__attribute__((reqd_work_group_size(2, 1, 1))) kernel void pairs(global int* values) {
  local int shared[3000];
  values[get_global_id(0)] = mirrored(shared, values[get_global_id(0)]);
}

kernel void groups(int extra, global int* values) {
  local int shared[3000];
  values[get_global_id(0)] = mirrored(shared, values[get_global_id(0)]) + extra;
}
