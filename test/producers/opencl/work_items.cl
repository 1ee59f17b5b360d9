__attribute__((reqd_work_group_size(2, 3, 1))) kernel void work_items(global uint* out) {
  size_t item = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) +
                get_global_id(0);
  for (uint axis = 0; axis < 3; ++axis) {
    out[item * 3 + axis] = get_local_id(axis) + 10 * get_group_id(axis) + 100 * get_local_size(axis) +
                           1000 * get_num_groups(axis) + 10000 * get_global_offset(axis);
  }
}
