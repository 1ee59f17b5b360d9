// In fixed point, so that the counts are exact.
__attribute__((reqd_work_group_size(4, 4, 1))) kernel void mandelbrot(global uchar4* pixels) {
  int2 c = (int2)(get_global_id(0), get_global_id(1)) * 96 - (int2)(512, 256), z = 0;
  int steps = 0;
  for (; steps < 30 && z.x * z.x + z.y * z.y <= 4 << 16; ++steps) {
    z = ((int2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) >> 8) + c;
  }
  pixels[get_global_id(1) * 8 + get_global_id(0)] = convert_uchar4_sat((int4)(steps * 20, c, 255));
}
