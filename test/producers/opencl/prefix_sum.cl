// Local memory comes as two arguments, and the pointers swap on each round.
kernel void prefix_sum(global int* values, local int* from, local int* to) {
  uint i = get_local_id(0);
  from[i] = values[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint step = 1; step < get_local_size(0); step *= 2) {
    to[i] = from[i] + (i >= step ? from[i - step] : 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    local int* other = from;
    from = to;
    to = other;
  }
  values[i] = from[i];
}
