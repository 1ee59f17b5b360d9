// A switch in a loop, with fallthrough and jumps out of both.
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void interpreter(global const uchar* code,
                                                                       global int* out) {
  int value = get_global_id(0);
  for (global const uchar* at = code + get_global_id(0);; ++at) {
    switch (*at) {
      case 0: goto done;
      case 1: value += 3;
      case 2: value *= 2; break;
      case 3: if (value & 4) continue;
              ++at;
              break;
      default: value -= *at;
    }
    if (value > 60) break;
  }
  value = -value;
done:
  out[get_global_id(0)] = value;
}
