__attribute__((reqd_work_group_size(4, 1, 1))) kernel void async_copy(global int* values) {
  local int staged[6];
  event_t copied = async_work_group_strided_copy(staged, values, 6, 2, 0);
  wait_group_events(1, &copied);
  staged[get_local_id(0)] += staged[5];
  barrier(CLK_LOCAL_MEM_FENCE);
  copied = async_work_group_copy(values, staged, 6, 0);
  wait_group_events(1, &copied);
}
