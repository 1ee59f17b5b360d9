#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void halves(global half* values, half factor) {
  values[2] = values[0] * factor + values[1];
  values[3] = fmod(values[2], factor);
  values[4] = convert_half_rtp(2049 + (int)values[0]);
}
