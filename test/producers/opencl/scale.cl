// No required size, so the overrides set it.
kernel void scale(global float* values, float factor, uint count) {
  size_t i = get_global_id(0);
  if (i < count) values[i] = values[i] * factor + get_local_size(0);
}
