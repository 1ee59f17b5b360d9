// OpenCL's trigonometric functions and their inverses.
//
// WGSL bounds only the absolute error of sin and cos, by 2^-11 and only from -pi to pi, and lets
// atan be off by 4096 ulp. So an angle is split into whole quarter turns and a rest of at most
// pi / 4, which goes into a series.

const cl_pi = vec2f(3.1415927, -8.742278e-8);
const cl_inverse_pi = vec2f(0.31830987, 1.28412765e-8);

// The rest of an angle as a pair, and then its quarter turns, modulo 4.
fn cl_angle(rest: vec2f, quarters: u32) -> vec3f {
  return vec3f(rest, f32(quarters & 3u));
}

// Splits |x|, by Payne and Hanek's method. Modulo 4, x * 2 / pi depends only on the 96 bits of
// 2 / pi that x's exponent picks, and integers give that product to 62 binary places. No float
// comes closer than 2^-31 to a whole quarter turn.
fn cl_split_radians(x: f32) -> vec3f {
  if cl_is_within(x, 0.7853982) {
    return cl_angle(cl_pair(abs(x)), 0u);
  }
  var two_over_pi = array(0u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, 0xf534ddc0u, 0xdb629599u, 0x3c439041u, 0xfe5163abu);
  let first = u32(cl_exponent(x) + 7);
  let i = first / 32u;
  let words = vec4u(two_over_pi[i], two_over_pi[i + 1u], two_over_pi[i + 2u], two_over_pi[i + 3u]);
  let window = (words.xyz << vec3u(first % 32u)) | ((words.yzw >> vec3u(1u)) >> vec3u(31u - first % 32u));

  let digits = cl_digits(x);
  let middle = u64_wide_mul(digits, window.y);
  let low = middle.x + u64_wide_mul(digits, window.z).y;
  let high = digits * window.x + middle.y + u32(low < middle.x);
  let quarters = (high + 0x20000000u) >> 30u;
  let rest = i32(high - (quarters << 30u));
  let lead = cl_exact_sum(f32(rest & -256), f32(((high & 255u) << 16u) | (low >> 16u)) * 0x1p-16);
  let fraction = cl_exact_sum(lead.x, lead.y + f32(low & 0xffffu) * 0x1p-32);
  return cl_angle(cl_pair_multiply(fraction, cl_pi * 0x1p-31), quarters);
}

// Splits |x| * pi. From 2^24 on, every float is even.
fn cl_split_half_turns(x: f32) -> vec3f {
  let size = select(0.0, abs(x), cl_is_within(x, 0x1p24));
  let quarters = round(2.0 * size);
  let rest = opaque(size - 0.5 * quarters);
  return cl_angle(select(cl_pair_multiply(cl_pair(rest), cl_pi), cl_pair(rest * cl_pi.x), size < 0x1p-60), u32(quarters));
}

// The sine of an angle that has `more` quarter turns added.
fn cl_sine(angle: vec3f, more: u32) -> f32 {
  let quarters = u32(angle.z) + more;
  let r = angle.x;
  let z = opaque(r * r);
  let odd = -0.16666667 + z * (0.008333334 + z * (-0.0001984127 + z * 0.0000027557319));
  let even = 0.041666668 + z * (-0.0013888889 + z * (0.000024801587 + z * -2.755732e-7));
  let sine = r + opaque(r * z * odd + angle.y);
  let cosine = 1.0 - opaque(0.5 * z - opaque(z * z * even - r * angle.y));
  return cl_negate_if(select(sine, cosine, (quarters & 1u) != 0u), (quarters & 2u) != 0u);
}

fn cl_tangent(angle: vec3f) -> f32 {
  if angle.z == 0.0 && cl_is_within(angle.x, 0x1p-13) {
    return angle.x;
  }
  return cl_pair_divide(cl_pair(cl_sine(angle, 0u)), cl_pair(cl_sine(angle, 1u))).x;
}

// `result` for |x|, made that of an odd or an even function of x.
fn cl_periodic(x: f32, result: f32, is_odd: bool) -> f32 {
  return select(cl_nan(), cl_negate_if(result, is_odd && cl_signbit(x)), cl_is_finite(x));
}

fn cl_sin(x: f32) -> f32 {
  return cl_periodic(x, cl_sine(cl_split_radians(x), 0u), true);
}

fn cl_cos(x: f32) -> f32 {
  return cl_periodic(x, cl_sine(cl_split_radians(x), 1u), false);
}

fn cl_tan(x: f32) -> f32 {
  return cl_periodic(x, cl_tangent(cl_split_radians(x)), true);
}

fn cl_without_negative_zero(x: f32) -> f32 {
  return bitcast<f32>(select(bitcast<u32>(x), 0u, cl_is_zero(x)));
}

fn cl_sinpi(x: f32) -> f32 {
  return cl_periodic(x, cl_without_negative_zero(cl_sine(cl_split_half_turns(x), 0u)), true);
}

fn cl_cospi(x: f32) -> f32 {
  return cl_periodic(x, cl_without_negative_zero(cl_sine(cl_split_half_turns(x), 1u)), false);
}

fn cl_tanpi(x: f32) -> f32 {
  let angle = cl_split_half_turns(x);
  let exact = cl_negate_if(select(0.0, cl_infinity(), (u32(angle.z) & 1u) != 0u), angle.z >= 2.0);
  return cl_periodic(x, select(cl_tangent(angle), exact, cl_is_zero(angle.x)), true);
}

// The angle of the point (x, y), or of (-x, y) if `mirrored`, times `unit`. Neither is negative,
// and the larger is near 1.
fn cl_arc(y: vec2f, x: vec2f, mirrored: bool, unit: vec2f) -> f32 {
  let is_steep = y.x > x.x;
  var rise = select(y, x, is_steep);
  var run = select(x, y, is_steep);
  var eighths = 0.0;
  if rise.x > 0.41421357 * run.x {
    let difference = cl_pair_add(rise, -run);
    run = cl_pair_add(rise, run);
    rise = difference;
    eighths = 1.0;
  }
  var slope = cl_pair_divide(rise, run);
  eighths = select(eighths, 2.0 - eighths, is_steep);
  eighths = select(eighths, 4.0 - eighths, mirrored);
  slope = select(slope, -slope, is_steep != mirrored);
  let rest = cl_exact_sum(slope.x, slope.y + cl_odd_series(slope.x, -slope.x * slope.x));
  let angle = cl_pair_add(cl_pair_multiply(cl_pair(0.25 * eighths), cl_pi), rest);
  return cl_pair_multiply(angle, unit).x;
}

// An exponent that puts zero far below every other number, and infinity far above.
fn cl_rank(x: f32) -> i32 {
  return select(select(1000, cl_exponent(x), cl_is_finite(x)), -1000, cl_is_zero(x));
}

// Below 2^-40, the angle is proportional to the slope.
fn cl_atan2_in(y: f32, x: f32, unit: vec2f) -> f32 {
  if cl_is_nan(x) || cl_is_nan(y) {
    return cl_nan();
  }
  let exponent = select(cl_rank(y) - cl_rank(x), -1000, cl_is_zero(y));
  let rise = cl_significand(y) * cl_power_of_two(clamp(exponent, -40, 40));
  let angle = cl_arc(cl_pair(rise), cl_pair(cl_significand(x)), cl_signbit(x), unit);
  return cl_copysign(cl_ldexp(angle, select(min(exponent + 40, 0), 0, cl_signbit(x))), y);
}

// sqrt(1 - x^2).
fn cl_other_leg(x: f32) -> vec2f {
  return cl_pair_sqrt(cl_pair_multiply(cl_exact_sum(1.0, x), cl_exact_sum(1.0, -x)));
}

fn cl_asin_in(x: f32, unit: vec2f) -> f32 {
  if cl_magnitude(x) > 0x3f800000u {
    return cl_nan();
  }
  if cl_is_within(x, 0x1p-13) {
    return cl_copysign(x * unit.x, x);
  }
  return cl_copysign(cl_arc(cl_pair(abs(x)), cl_other_leg(x), false, unit), x);
}

fn cl_acos_in(x: f32, unit: vec2f) -> f32 {
  if cl_magnitude(x) > 0x3f800000u {
    return cl_nan();
  }
  return cl_copysign(cl_arc(cl_other_leg(x), cl_pair(abs(x)), cl_signbit(x), unit), 1.0);
}

fn cl_atan2(y: f32, x: f32) -> f32 {
  return cl_atan2_in(y, x, cl_pair(1.0));
}

fn cl_atan2pi(y: f32, x: f32) -> f32 {
  return cl_atan2_in(y, x, cl_inverse_pi);
}

fn cl_atan(x: f32) -> f32 {
  return cl_atan2(x, 1.0);
}

fn cl_atanpi(x: f32) -> f32 {
  return cl_atan2pi(x, 1.0);
}

fn cl_asin(x: f32) -> f32 {
  return cl_asin_in(x, cl_pair(1.0));
}

fn cl_asinpi(x: f32) -> f32 {
  return cl_asin_in(x, cl_inverse_pi);
}

fn cl_acos(x: f32) -> f32 {
  return cl_acos_in(x, cl_pair(1.0));
}

fn cl_acospi(x: f32) -> f32 {
  return cl_acos_in(x, cl_inverse_pi);
}
