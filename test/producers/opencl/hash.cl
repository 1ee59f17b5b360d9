// FNV-1a, then a round of splitmix64.
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void hash(global const uchar* bytes,
                                                                global ulong* out, ulong seed) {
  size_t i = get_global_id(0);
  ulong h = seed;
  for (size_t k = 0; k <= i; ++k) h = (h ^ bytes[k]) * 0x100000001b3UL;
  h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9UL;
  out[i] = h / 1000003 + (long)h % 77 + ((ulong)i << 40);
}
