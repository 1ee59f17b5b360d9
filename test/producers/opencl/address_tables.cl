constant char* constant kWords[2] = {"one", "two" + 1};

__attribute__((reqd_work_group_size(2, 1, 1))) kernel void address_tables(global int2* out) {
  local int front[2], back[2];
  local int* sides[2] = {front, &back[1]};
  uint i = get_local_id(0);
  *sides[i] = i + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = (int2)(kWords[i][0], i ? back[1] : front[0]);
}
