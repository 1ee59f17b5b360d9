kernel void strict_floats(global float* p) {
  float sum = p[0] + p[1];
  p[0] = p[1] - (sum - p[0]);
  p[1] = isnan(p[2] - p[2]) ? 1.0f : 2.0f;
  p[2] = !(p[3] >= 0.0f) ? 1.0f : 2.0f;
  p[3] = p[4] + 0.0f;
  p[4] = p[4] * 0.0f;
  p[5] = (float)(int)p[5];
  p[6] = mad(p[7], p[7], p[6]) - p[6];
}
