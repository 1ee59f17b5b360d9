kernel void vector_memory(global uchar* bytes, global float* reals, global half* halves) {
  vstore3(vload3(1, bytes + 1).zyx, 3, bytes);
  float own[6];
  vstore3(vload3(0, reals), 1, own);
  vstore2(vload2(2, own), 0, reals + 3);
  vstore_half4(vload_half4(0, halves) * 2, 1, halves);
  vstorea_half3(vloada_half3(0, halves), 2, halves);
  uint4 order = convert_uint4(vload4(0, bytes));
  vstore4(shuffle2((float4)(1, 2, 3, 4), (float4)(5, 6, 7, 8), order * 3), 0, reals + 5);
}
