// Vulkan's "Wrapping Operation", on one coordinate of a texel.

fn clamp_texel(i: i32, size: i32) -> i32 {
  return clamp(i, 0, size - 1);
}

fn repeat_texel(i: i32, size: i32) -> i32 {
  // The remainder of a negative number is not the same on all devices.
  return select(i32(u32(i) % u32(size)), size - 1 - i32(u32(~i) % u32(size)), i < 0);
}

fn mirror_texel(i: i32, size: i32) -> i32 {
  let position = repeat_texel(i, 2 * size);
  return min(position, 2 * size - 1 - position);
}
