// The upper word of a product, on the bits of its operands.
// variants: u32 vec3u
alias T = u32;

fn umul_high(a: T, b: T) -> T {
  let mask = T(0xffff);
  let shift = T(16);
  let low = (a >> shift) * (b & mask) + (((a & mask) * (b & mask)) >> shift);
  let middle = (a & mask) * (b >> shift) + (low & mask);
  return (a >> shift) * (b >> shift) + (low >> shift) + (middle >> shift);
}

fn smul_high(a: T, b: T) -> T {
  let top = T(31);
  return umul_high(a, b) - (a >> top) * b - (b >> top) * a;
}
