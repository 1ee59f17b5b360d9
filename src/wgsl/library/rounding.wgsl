// Results that a shader can ask for and WGSL leaves to the device. Each works on an f32, and the
// `half_` functions give one that an f16 holds exactly.
// variants: f32 vec3f
alias T = f32;
alias U = u32;

// `smallest` holds the bits of the smallest normal number.
fn flush_subnormal(x: T, smallest: u32) -> T {
  let bits = bitcast<U>(x);
  return bitcast<T>(select(bits, bits & U(0x80000000), (bits & U(0x7fffffff)) < U(smallest)));
}

// The distance between the f16s around x.
fn half_step(x: T) -> T {
  return bitcast<T>(clamp(bitcast<U>(x) & U(0x7f800000), U(0x38800000), U(0x7e800000)) - U(0x05000000));
}

// x in such steps. The reciprocal of a power of two is exact.
fn half_steps(x: T) -> T {
  return x * bitcast<T>(U(0x7f000000) - bitcast<U>(half_step(x)));
}

// `overflow` holds the bits of what a size past the largest f16 becomes.
fn half_from_steps(x: T, steps: T, overflow: u32) -> T {
  let bits = bitcast<U>(x);
  var size = bitcast<U>(abs(steps) * half_step(x));
  size = select(size, U(overflow), size > U(0x477fe000));
  let is_finite = (bits & U(0x7fffffff)) < U(0x7f800000);
  return bitcast<T>(select(bits, size | (bits & U(0x80000000)), is_finite));
}

fn half_nearest(x: T) -> T {
  return half_from_steps(x, round(half_steps(x)), 0x7f800000);
}

fn half_toward_zero(x: T) -> T {
  return half_from_steps(x, trunc(half_steps(x)), 0x477fe000);
}
