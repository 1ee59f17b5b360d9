__attribute__((reqd_work_group_size(4, 1, 1))) kernel void private_arrays(global int* out) {
  int i = get_global_id(0);
  int zeros[20] = {0};
  int steps[6] = {5, 3, 8, 1, 9, 2};
  uchar filled[7];
  for (int k = 0; k < 7; ++k) filled[k] = 200;
  zeros[i * 5] = 7;
  filled[i] = 1;
  for (int a = 1; a < i + 3; ++a) {
    for (int b = a; b > 0 && steps[b - 1] > steps[b]; --b) {
      int held = steps[b];
      steps[b] = steps[b - 1];
      steps[b - 1] = held;
    }
  }
  out[i] = zeros[out[i]] * 10000 + filled[out[i] % 7] * 10 + steps[2];
}
