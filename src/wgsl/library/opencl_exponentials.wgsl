// OpenCL's exponentials, logarithms, powers and hyperbolic functions.
//
// WGSL lets exp be off by 3 + 2|x| ulp, and log by 2^-21 near 1, where OpenCL allows 3 ulp. So
// both are series here, after the powers of two are taken out.

const cl_ln2 = vec2f(0.6931472, -1.9046542e-9);
const cl_ln10 = vec2f(2.3025851, -3.1975436e-8);
const cl_log2e = vec2f(1.442695, 1.925963e-8);
const cl_log10e = vec2f(0.4342945, -1.010305e-8);
// The same as cl_ln2, split so that the first part times an exponent is exact.
const cl_short_ln2 = vec2f(0x1.62e4p-1, 1.4286068e-6);

// e^r - 1 - r, for |r| up to ln(2) / 2.
fn cl_exp_series(r: f32) -> f32 {
  let far = 0.008333334 + r * (0.0013888889 + r * (0.0001984127 + r * 0.000024801587));
  return opaque(r * r * (0.5 + r * (0.16666667 + r * (0.041666668 + r * far))));
}

// e^x is (1 + result.x + result.y) * 2^result.z, for |x| up to 150.
fn cl_split_exp(x: vec2f) -> vec3f {
  let n = round(x.x * cl_log2e.x);
  let head = opaque(x.x - n * cl_short_ln2.x);
  let rest = opaque(x.y - n * cl_short_ln2.y);
  return vec3f(head, opaque(rest + cl_exp_series(opaque(head + rest))), n);
}

// e^x * 2^shift.
fn cl_exp_of_pair(x: vec2f, shift: i32) -> f32 {
  if !cl_is_within(x.x, 150.0) {
    return select(select(cl_infinity(), 0.0, cl_signbit(x.x)), x.x, cl_is_nan(x.x));
  }
  let parts = cl_split_exp(x);
  return cl_ldexp(opaque(1.0 + opaque(parts.x + parts.y)), i32(parts.z) + shift);
}

// e^(x * y), where x is within 200 of 0, and y is not NaN.
fn cl_exp_of_product(x: vec2f, y: vec2f) -> f32 {
  let bounded = select(cl_pair(cl_copysign(0x1p40, y.x)), y, cl_is_within(y.x, 0x1p40));
  return cl_exp_of_pair(cl_pair_multiply(x, bounded), 0);
}

fn cl_exp(x: f32) -> f32 {
  return cl_exp_of_pair(cl_pair(x), 0);
}

fn cl_exp2(x: f32) -> f32 {
  if !cl_is_within(x, 200.0) {
    return select(select(cl_infinity(), 0.0, cl_signbit(x)), x, cl_is_nan(x));
  }
  let n = round(x);
  let r = opaque(opaque(x - n) * cl_ln2.x);
  return cl_ldexp(opaque(1.0 + opaque(r + cl_exp_series(r))), i32(n));
}

fn cl_exp10(x: f32) -> f32 {
  return select(cl_exp_of_product(cl_ln10, cl_pair(x)), x, cl_is_nan(x));
}

// For |x| from 2^-30 to 30.
fn cl_pair_expm1(x: f32) -> vec2f {
  let parts = cl_split_exp(cl_pair(x));
  let scale = cl_power_of_two(i32(parts.z));
  return cl_pair_add(cl_exact_sum(scale, -1.0), cl_exact_sum(parts.x, parts.y) * scale);
}

fn cl_expm1(x: f32) -> f32 {
  if !cl_is_within(x, 30.0) {
    return cl_exp(x) - 1.0;
  }
  return select(cl_pair_expm1(x).x, x, cl_is_within(x, 0x1p-30));
}

// The exponent that brings a positive x nearest to 1.
fn cl_nearest_exponent(x: f32) -> i32 {
  return cl_exponent(x) + i32(cl_significand(x) > 1.4142135);
}

// Of a positive, normal number, to 2^-29 of the result: ln(m) is 2 atanh((m - 1) / (m + 1)).
fn cl_pair_log(x: vec2f) -> vec2f {
  let n = cl_nearest_exponent(x.x);
  let m = vec2f(cl_ldexp(x.x, -n), cl_ldexp(x.y, -n));
  let s = cl_pair_divide(cl_exact_sum(m.x - 1.0, m.y), cl_pair_add(m, cl_pair(1.0)));
  let z = s.x * s.x;
  let near = 2.0 * cl_exact_sum(s.x, s.y + s.y * z + cl_odd_series(s.x, z));
  return cl_pair_add(cl_exact_sum(f32(n) * cl_short_ln2.x, f32(n) * cl_short_ln2.y), near);
}

// `result`, unless x is a special case of the logarithms.
fn cl_logarithm(x: f32, result: f32) -> f32 {
  if cl_is_zero(x) {
    return cl_negate_if(cl_infinity(), true);
  }
  return select(select(x, result, cl_is_finite(x)), cl_nan(), cl_signbit(x));
}

// With f = m - 1 and s = f / (f + 2), 2s is f - fs. The exact f leads, so floats are enough.
fn cl_log(x: f32) -> f32 {
  let n = cl_nearest_exponent(x);
  let f = opaque(bitcast<f32>(bitcast<i32>(x) - n * 0x800000) - 1.0);
  let s = cl_estimate_quotient(f, opaque(f + 2.0));
  let square = 0.5 * f * f;
  let rest = opaque(s * square + 2.0 * cl_odd_series(s, s * s) + f32(n) * cl_short_ln2.y);
  return cl_logarithm(x, f32(n) * cl_short_ln2.x + opaque(f - opaque(square - rest)));
}

fn cl_log2(x: f32) -> f32 {
  return cl_logarithm(x, cl_pair_multiply(cl_pair_log(cl_pair(x)), cl_log2e).x);
}

fn cl_log10(x: f32) -> f32 {
  return cl_logarithm(x, cl_pair_multiply(cl_pair_log(cl_pair(x)), cl_log10e).x);
}

fn cl_log1p(x: f32) -> f32 {
  if cl_is_within(x, 0x1p-30) {
    return x;
  }
  let sum = select(cl_pair(x), cl_exact_sum(1.0, x), cl_is_within(x, 0x1p60));
  return cl_logarithm(sum.x, cl_pair_log(sum).x);
}

// |x|^y, with the special cases of pow.
fn cl_power(x: f32, y: vec2f) -> f32 {
  if cl_is_zero(y.x) || cl_magnitude(x) == 0x3f800000u {
    return 1.0;
  }
  if cl_is_nan(x) || cl_is_nan(y.x) {
    return cl_nan();
  }
  if !cl_is_normal(x) {
    return select(0.0, cl_infinity(), cl_is_zero(x) == cl_signbit(y.x));
  }
  return cl_exp_of_product(cl_pair_log(cl_pair(abs(x))), y);
}

fn cl_pow(x: f32, y: f32) -> f32 {
  let is_whole = !cl_is_within(y, 0x1p23) || trunc(y) == y || cl_is_zero(y);
  if cl_is_nan(y) || (cl_signbit(x) && cl_is_normal(x) && !is_whole) {
    return select(cl_nan(), 1.0, bitcast<u32>(x) == 0x3f800000u);
  }
  let is_odd = is_whole && cl_is_within(y, 0x1p24) && (i32(y) & 1) != 0;
  return cl_negate_if(cl_power(x, cl_pair(y)), cl_signbit(x) && is_odd);
}

fn cl_powr(x: f32, y: f32) -> f32 {
  let is_open = (cl_is_zero(y) && !cl_is_normal(x)) || (cl_magnitude(x) == 0x3f800000u && !cl_is_finite(y));
  return select(cl_power(x, cl_pair(y)), cl_nan(), is_open || (cl_signbit(x) && !cl_is_zero(x)));
}

fn cl_pair_of_integer(n: i32) -> vec2f {
  return cl_exact_sum(f32(n & -256), f32(n & 255));
}

fn cl_pown(x: f32, n: i32) -> f32 {
  return cl_negate_if(cl_power(x, cl_pair_of_integer(n)), cl_signbit(x) && (n & 1) != 0);
}

fn cl_rootn(x: f32, n: i32) -> f32 {
  let is_odd = (n & 1) != 0;
  if n == 0 || (!is_odd && cl_signbit(x) && !cl_is_zero(x)) {
    return cl_nan();
  }
  let root = cl_power(x, cl_pair_divide(cl_pair(1.0), cl_pair_of_integer(n)));
  return cl_negate_if(root, cl_signbit(x) && is_odd);
}

fn cl_cbrt(x: f32) -> f32 {
  return cl_copysign(cl_power(x, vec2f(0.33333334, -9.934108e-9)), x);
}

fn cl_cosh(x: f32) -> f32 {
  let larger = cl_exp_of_pair(cl_pair(cl_copysign(x, 1.0)), -1);
  return select(larger, larger + cl_estimate_quotient(0.25, larger), cl_is_within(x, 10.0));
}

// With t = e^|x| - 1, it is (t + t / (t + 1)) / 2.
fn cl_sinh(x: f32) -> f32 {
  if cl_is_within(x, 0x1p-13) {
    return x;
  }
  if !cl_is_within(x, 10.0) {
    return cl_copysign(cl_exp_of_pair(cl_pair(cl_copysign(x, 1.0)), -1), x);
  }
  let t = cl_pair_expm1(abs(x));
  return cl_copysign(0.5 * cl_pair_add(t, cl_pair_divide(t, cl_pair_add(t, cl_pair(1.0)))).x, x);
}

// With t = e^2|x| - 1, it is t / (t + 2).
fn cl_tanh(x: f32) -> f32 {
  if cl_is_within(x, 0x1p-13) || cl_is_nan(x) {
    return x;
  }
  let t = cl_pair_expm1(select(20.0, 2.0 * abs(x), cl_is_within(x, 10.0)));
  return cl_copysign(cl_pair_divide(t, cl_pair_add(t, cl_pair(2.0))).x, x);
}

// ln(x + sqrt(x^2 + addend)), for a positive, finite x.
fn cl_hyperbolic_area(x: f32, addend: f32) -> f32 {
  var argument = cl_pair(x);
  if x < 0x1p14 {
    argument = 0.5 * cl_pair_add(argument, cl_pair_sqrt(cl_pair_add(cl_exact_product(x, x), cl_pair(addend))));
  }
  return cl_pair_add(cl_pair_log(argument), cl_ln2).x;
}

fn cl_asinh(x: f32) -> f32 {
  if cl_is_within(x, 0x1p-13) || !cl_is_finite(x) {
    return x;
  }
  return cl_copysign(cl_hyperbolic_area(abs(x), 1.0), x);
}

fn cl_acosh(x: f32) -> f32 {
  if cl_signbit(x) || cl_is_within(x, 1.0) {
    return cl_nan();
  }
  if !cl_is_finite(x) {
    return x;
  }
  return select(cl_hyperbolic_area(x, -1.0), 0.0, x == 1.0);
}

fn cl_atanh(x: f32) -> f32 {
  if cl_is_within(x, 0x1p-13) {
    return x;
  }
  if !cl_is_within(x, 1.0) {
    return select(cl_nan(), cl_copysign(cl_infinity(), x), cl_magnitude(x) == 0x3f800000u);
  }
  return 0.5 * cl_pair_log(cl_pair_divide(cl_exact_sum(1.0, x), cl_exact_sum(1.0, -x))).x;
}
