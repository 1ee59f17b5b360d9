__attribute__((reqd_work_group_size(8, 1, 1))) kernel void histogram(global const uchar* bytes,
                                                                     global uint* bins) {
  local uint counts[8];
  counts[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counts[bytes[get_global_id(0)] / 32]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[get_local_id(0)], counts[get_local_id(0)]);
}
