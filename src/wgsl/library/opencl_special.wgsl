// OpenCL's error and gamma functions.

// For x from 0 on. erfc(x) e^(x^2) (x + 2) / 2 is smooth in t = (x - 2) / (x + 2), and the
// polynomial is its Chebyshev interpolant for t from -1 to 0.68, which is off by 2.4e-9.
fn cl_upper_erfc(x: f32) -> f32 {
  if !cl_is_within(x, 10.0) {
    return 0.0;
  }
  let sum = opaque(x + 2.0);
  let t = cl_estimate_quotient(opaque(x - 2.0), sum);
  let far = 0.0015303175 + t * (-0.0004127885 + t * (-0.0002938723 + t * (2.0959416e-5 + t * 3.2700234e-5)));
  let middle = 0.13973588 + t * (-0.018220669 + t * (-0.0107526835 + t * (0.0032365413 + t * far)));
  let factor = cl_estimate_quotient(0.51079136 + opaque(t * (-0.34358037 + t * middle)), sum);
  return factor * cl_exp_of_pair(-cl_exact_product(x, x), 1);
}

// Maclaurin's series below 0.75.
fn cl_erf(x: f32) -> f32 {
  if !cl_is_within(x, 0.75) {
    return select(cl_copysign(1.0 - opaque(cl_upper_erfc(abs(x))), x), x, cl_is_nan(x));
  }
  let z = x * x;
  let far = -0.00075757576 + z * (0.00010683761 + z * (-0.000013227513 + z * 0.0000014589169));
  let series = opaque(z * (-0.33333334 + z * (0.1 + z * (-0.023809524 + z * (0.0046296297 + z * far)))));
  return cl_copysign(x * opaque(1.1283792 + 1.1283792 * series), x);
}

fn cl_erfc(x: f32) -> f32 {
  let upper = opaque(cl_upper_erfc(abs(x)));
  return select(select(upper, 2.0 - upper, cl_signbit(x)), select(x, 1.0, cl_is_zero(x)), cl_is_nan(x) || cl_is_zero(x));
}

// ln|gamma(x)|, for |x| from 2^-30 to 2^40 but not at a pole: Stirling's series from 8 on, which
// gamma(x + 1) = x gamma(x) reaches, and gamma(-x) = -pi / (x sin(pi x) gamma(x)).
fn cl_pair_lgamma(x: f32) -> vec2f {
  var z = cl_pair(abs(x));
  var product = cl_pair(1.0);
  for (var i = 0; i < 8 && z.x < 8.0; i++) {
    product = cl_pair_multiply(product, z);
    z = cl_pair_add(z, cl_pair(1.0));
  }
  if cl_signbit(x) {
    product = cl_pair_divide(cl_pair_multiply(product, cl_pi), cl_exact_product(abs(x), abs(cl_sinpi(x))));
  }
  let w = cl_estimate_quotient(1.0, z.x);
  let series = w * (0.083333336 + w * w * (-0.0027777778 + w * w * 0.0007936508));
  let half_ln_two_pi = vec2f(0.9189385, 1.5634177e-8);
  var sum = cl_pair_multiply(cl_pair_add(z, cl_pair(-0.5)), cl_pair_log(z));
  sum = cl_pair_add(cl_pair_add(sum, -z), cl_pair_add(half_ln_two_pi, cl_pair(series)));
  sum = cl_pair_add(sum, -cl_pair_log(product));
  return select(sum, -sum, cl_signbit(x));
}

// Zero, the negative integers, and minus infinity.
fn cl_is_pole(x: f32) -> bool {
  return cl_is_zero(x) || (cl_signbit(x) && !cl_is_nan(x) && (!cl_is_within(x, 0x1p23) || trunc(x) == x));
}

fn cl_gamma_sign(x: f32) -> i32 {
  return select(select(1, -1, cl_signbit(x) && (i32(x) & 1) == 0), 0, cl_is_pole(x));
}

fn cl_lgamma(x: f32) -> f32 {
  if cl_is_pole(x) || !cl_is_finite(x) {
    return select(cl_infinity(), x, cl_is_nan(x));
  }
  if cl_is_within(x, 0x1p-30) || x > 0x1p40 {
    let ln = cl_log(abs(x));
    return select(-ln, cl_ldexp(cl_significand(x) * opaque(ln - 1.0), cl_exponent(x)), x > 1.0);
  }
  return select(cl_pair_lgamma(x).x, 0.0, x == 1.0 || x == 2.0);
}

fn cl_tgamma(x: f32) -> f32 {
  if cl_is_pole(x) || cl_is_nan(x) {
    return select(cl_nan(), cl_copysign(cl_infinity(), x), cl_is_zero(x));
  }
  if cl_is_within(x, 0x1p-30) {
    return cl_estimate_quotient(1.0, x);
  }
  if !cl_is_within(x, 0x1p23) {
    return cl_infinity();
  }
  return cl_negate_if(cl_exp_of_pair(cl_pair_lgamma(x), 0), cl_gamma_sign(x) < 0);
}
