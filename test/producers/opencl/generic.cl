// -cl-std=CL2.0
__attribute__((noinline)) void bump(int* value, char* byte) {
  *value += *byte;
  *byte = to_global(value) ? 1 : to_local(value) ? 2 : 3;
}

__attribute__((reqd_work_group_size(4, 1, 1))) kernel void generic_pointers(global int* values,
                                                                            global char* bytes) {
  local int shared[4];
  size_t i = get_local_linear_id();
  int own = 100;
  char kinds[2] = {5, 6};
  shared[i] = 1000;
  bump(&values[i], &kinds[0]);
  bump(&shared[i], &kinds[1]);
  bump(&own, &bytes[i]);
  atomic_fetch_add_explicit((global atomic_int*)&values[4], own + shared[i], memory_order_relaxed);
  values[i] += kinds[0] * 10 + kinds[1] * 100;
}
