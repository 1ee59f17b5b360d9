kernel void wide_vectors(global float16* reals, global uchar16* bytes, global int* out, int lane) {
  float16 v = reals[0] * 2 + 1;
  v.odd = fmax(v.even, 9.0f);
  reals[1] = v.sfedcba9876543210;
  uint4 words = as_uint4(bytes[0]);
  bytes[1] = as_uchar16(words.wzyx) + (uchar)1;
  int8 whole = convert_int8(v.hi);
  whole[lane] = -4;
  out[0] = whole[lane + 1];
  out[1] = any(whole < 0) * 10 + all(whole > 0);
  vstore8(whole > 20 ? whole : -whole, 0, out + 2);
  out[10] = as_long(bytes[0].lo) >> 40;
}
