// Numbers of about 44 bits, as the sum of a vec2f's components, with the larger first.
//
// Most of OpenCL's functions are evaluated in these and rounded once, which puts them within about
// 1 ulp. Only +, - and * are trusted to round to nearest. Division and inverseSqrt are first
// guesses, with the 2.5 and 2 ulp that WGSL states. Operands must be finite, and so far inside the
// range of f32 that a second component which matters is not subnormal.

// The one division in the library, so that a test can make it as bad as WGSL allows.
fn cl_estimate_quotient(x: f32, y: f32) -> f32 {
  return opaque(x / y);
}

fn cl_pair(x: f32) -> vec2f {
  return vec2f(x, 0.0);
}

// Knuth's two-sum.
fn cl_exact_sum(x: f32, y: f32) -> vec2f {
  let a = opaque(x);
  let b = opaque(y);
  let sum = opaque(a + b);
  let part = opaque(sum - a);
  return vec2f(sum, opaque(a - opaque(sum - part)) + opaque(b - part));
}

fn cl_upper_half(x: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(x) & 0xfffff000u);
}

// Dekker's product. Each half has 12 bits, so each term is exact, fused or not.
fn cl_exact_product(x: f32, y: f32) -> vec2f {
  let a = opaque(x);
  let b = opaque(y);
  let product = opaque(a * b);
  let upper = vec2f(cl_upper_half(a), cl_upper_half(b));
  let lower = vec2f(opaque(a - upper.x), opaque(b - upper.y));
  var rest = opaque(upper.x * upper.y - product);
  rest = opaque(rest + upper.x * lower.y);
  rest = opaque(rest + lower.x * upper.y);
  return vec2f(product, opaque(rest + lower.x * lower.y));
}

fn cl_pair_add(a: vec2f, b: vec2f) -> vec2f {
  let sum = cl_exact_sum(a.x, b.x);
  return cl_exact_sum(sum.x, sum.y + a.y + b.y);
}

fn cl_pair_multiply(a: vec2f, b: vec2f) -> vec2f {
  let product = cl_exact_product(a.x, b.x);
  return cl_exact_sum(product.x, product.y + a.x * b.y + a.y * b.x);
}

// a - x * y, where the two nearly cancel.
fn cl_residual(a: vec2f, x: f32, y: f32) -> f32 {
  let product = cl_exact_product(x, y);
  return opaque(a.x - product.x) - product.y + a.y;
}

fn cl_pair_divide(a: vec2f, b: vec2f) -> vec2f {
  let guess = cl_estimate_quotient(a.x, b.x);
  return cl_exact_sum(guess, cl_estimate_quotient(cl_residual(a, guess, b.x) - guess * b.y, b.x));
}

fn cl_pair_sqrt(a: vec2f) -> vec2f {
  if cl_is_zero(a.x) {
    return vec2f();
  }
  let inverse = inverseSqrt(a.x);
  let guess = opaque(a.x * inverse);
  return cl_exact_sum(guess, cl_residual(a, guess, guess) * 0.5 * inverse);
}

// What follows s in s + s z / 3 + s z^2 / 5 ...: atanh(s) if z is s^2, and atan(s) if it is -s^2.
// The terms left out are below 2^-27 of s, for |s| up to tan(pi / 8).
fn cl_odd_series(s: f32, z: f32) -> f32 {
  let far = 0.09090909 + z * (0.07692308 + z * (0.06666667 + z * 0.05882353));
  return s * z * (0.33333334 + z * (0.2 + z * (0.14285715 + z * (0.11111111 + z * far))));
}
