// Each work-item stores into a word that others store into too.
__attribute__((reqd_work_group_size(16, 1, 1))) kernel void neighbors(global char* bytes,
                                                                      global short* shorts) {
  local uint words[4];
  uint i = get_local_id(0);
  ((local char*)words)[15 - i] = bytes[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  bytes[i] = words[i / 4] >> i % 4 * 8;
  shorts[i] = shorts[i] / bytes[i];
}
