// OpenCL's functions that take a float apart or round it, and what the other opencl_*.wgsl share.
//
// WGSL lets a driver assume that no value is NaN or infinite, and ignore the sign of zero. So the
// special cases (OpenCL SPIR-V Environment, "Edge Case Behavior") are told by their bits and made
// from bits. Subnormal operands and results may count as zero, as OpenCL allows.

const cl_infinite = 0x7f800000u;
const cl_least_normal = 0x800000u;

fn cl_infinity() -> f32 {
  return bitcast<f32>(cl_infinite + hidden_zero);
}

fn cl_nan() -> f32 {
  return bitcast<f32>(0x7fc00000u + hidden_zero);
}

// Magnitudes order as the absolute values do, with NaN above infinity.
fn cl_magnitude(x: f32) -> u32 {
  return bitcast<u32>(x) & 0x7fffffffu;
}

fn cl_signbit(x: f32) -> bool {
  return bitcast<i32>(x) < 0;
}

fn cl_is_nan(x: f32) -> bool {
  return cl_magnitude(x) > cl_infinite;
}

fn cl_is_infinite(x: f32) -> bool {
  return cl_magnitude(x) == cl_infinite;
}

fn cl_is_finite(x: f32) -> bool {
  return cl_magnitude(x) < cl_infinite;
}

fn cl_is_zero(x: f32) -> bool {
  return cl_magnitude(x) < cl_least_normal;
}

fn cl_is_normal(x: f32) -> bool {
  return cl_is_finite(x) && !cl_is_zero(x);
}

// Whether |x| < limit, which is false for NaN.
fn cl_is_within(x: f32, limit: f32) -> bool {
  return cl_magnitude(x) < bitcast<u32>(limit);
}

fn cl_negate_if(x: f32, condition: bool) -> f32 {
  return bitcast<f32>(bitcast<u32>(x) ^ select(0u, 0x80000000u, condition));
}

fn cl_copysign(x: f32, y: f32) -> f32 {
  return bitcast<f32>(cl_magnitude(x) | (bitcast<u32>(y) & 0x80000000u));
}

// A normal number's magnitude is cl_significand(x) * 2^cl_exponent(x).
fn cl_significand(x: f32) -> f32 {
  return bitcast<f32>((bitcast<u32>(x) & 0x7fffffu) | 0x3f800000u);
}

fn cl_exponent(x: f32) -> i32 {
  return i32(cl_magnitude(x) >> 23u) - 127;
}

// The significand times 2^23.
fn cl_digits(x: f32) -> u32 {
  return (bitcast<u32>(x) & 0x7fffffu) | cl_least_normal;
}

// For n from -126 to 127.
fn cl_power_of_two(n: i32) -> f32 {
  return bitcast<f32>((n + 127) << 23u);
}

fn cl_ldexp(x: f32, n: i32) -> f32 {
  if !cl_is_finite(x) {
    return x;
  }
  let exponent = cl_exponent(x) + clamp(n, -300, 300);
  if cl_is_zero(x) || exponent < -126 {
    return cl_copysign(0.0, x);
  }
  if exponent > 127 {
    return cl_copysign(cl_infinity(), x);
  }
  return bitcast<f32>(bitcast<i32>(x) + n * 0x800000);
}

fn cl_ilogb(x: f32) -> i32 {
  return select(select(cl_exponent(x), i32(-2147483648), cl_is_zero(x)), 2147483647, !cl_is_finite(x));
}

fn cl_logb(x: f32) -> f32 {
  if cl_is_zero(x) {
    return cl_negate_if(cl_infinity(), true);
  }
  return select(cl_copysign(x, 1.0), f32(cl_exponent(x)), cl_is_finite(x));
}

fn cl_frexp_exponent(x: f32) -> i32 {
  return select(0, cl_exponent(x) + 1, cl_is_normal(x));
}

fn cl_frexp(x: f32) -> f32 {
  return cl_ldexp(x, -cl_frexp_exponent(x));
}

fn cl_nextafter(x: f32, y: f32) -> f32 {
  if cl_is_nan(x) || cl_is_nan(y) {
    return cl_nan();
  }
  let bits = bitcast<u32>(x);
  if bits == bitcast<u32>(y) || (cl_magnitude(x) | cl_magnitude(y)) == 0u {
    return y;
  }
  if cl_magnitude(x) == 0u {
    return bitcast<f32>((bitcast<u32>(y) & 0x80000000u) | 1u);
  }
  let shrinks = cl_signbit(x) != cl_signbit(y) || cl_magnitude(y) < cl_magnitude(x);
  return bitcast<f32>(select(bits + 1u, bits - 1u, shrinks));
}

// `whole`, with the sign of x. From 2^23 on, x is whole already.
fn cl_rounded(x: f32, whole: f32) -> f32 {
  return select(x, cl_copysign(whole, x), cl_is_within(x, 0x1p23));
}

fn cl_ceil(x: f32) -> f32 {
  return cl_rounded(x, ceil(x));
}

fn cl_floor(x: f32) -> f32 {
  return cl_rounded(x, floor(x));
}

fn cl_trunc(x: f32) -> f32 {
  return cl_rounded(x, trunc(x));
}

fn cl_rint(x: f32) -> f32 {
  return cl_rounded(x, round(x));
}

fn cl_round(x: f32) -> f32 {
  let whole = trunc(abs(x));
  return cl_rounded(x, select(whole, whole + 1.0, opaque(abs(x) - whole) >= 0.5));
}

fn cl_modf(x: f32) -> f32 {
  return select(cl_copysign(select(0.0, x - trunc(x), cl_is_finite(x)), x), x, cl_is_nan(x));
}

fn cl_fract(x: f32) -> f32 {
  if cl_is_nan(x) {
    return x;
  }
  return select(cl_copysign(0.0, x), min(x - floor(x), 0x1.fffffep-1), cl_is_normal(x));
}
