#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void vector_library(global float8* reals, global int4* exponents, global long2* longs) {
  float8 whole;
  reals[1] = modf(reals[0], &whole);
  reals[2] = fmax(whole, 0.5f);
  float4 fractions = frexp(reals[0].lo, exponents);
  half4 thirds = convert_half4(reals[0].hi) / (half4)3;
  reals[3] = (float8)(fractions, convert_float4(thirds));
  reals[4].lo = convert_float4_rtp(exponents[1]);
  reals[4].hi = convert_float4(isnormal(reals[1].lo));
  longs[1] = mul_hi(longs[0], longs[0].yx) + clz(longs[0]);
}
