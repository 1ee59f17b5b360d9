typedef struct {
  char small;
  float3 direction;
  short pair[2];
  long big;
} Settings;

kernel void by_value(global float* out, uchar first, Settings settings, short last, float2 tail) {
  out[0] = first;
  out[1] = settings.small;
  out[2] = settings.direction.z;
  settings.pair[0] += 1;
  out[3] = settings.pair[first & 1] + settings.pair[0];
  out[4] = settings.big >> 32;
  out[5] = last;
  out[6] = tail.y;
}
