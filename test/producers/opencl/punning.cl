__attribute__((reqd_work_group_size(4, 1, 1))) kernel void punning(global uint* values) {
  uint i = get_global_id(0);
  union { float real; uint word; uchar bytes[4]; ushort2 halves; } u;
  u.word = values[i];
  u.bytes[i] = 0x40;
  u.halves = u.halves.yx;
  ulong wide = (ulong)u.word << 16;
  values[i] = ((uint*)&wide)[i & 1];
}
