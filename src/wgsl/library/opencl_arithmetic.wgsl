// OpenCL's fma, remainders, square roots, and common and geometric functions.

// Rounds once: the exact product and z are summed so that all that lies below the result's last
// bit is rounded to odd first (Boldo and Melquiond, "Emulation of a FMA and correctly rounded
// sums"). That is done near 1, where nothing overflows.
fn cl_fma(x: f32, y: f32, z: f32) -> f32 {
  if !cl_is_normal(x) || !cl_is_normal(y) {
    return opaque(opaque(x) * opaque(y)) + opaque(z);
  }
  let exponent = cl_exponent(x) + cl_exponent(y);
  if !cl_is_finite(z) || (cl_exponent(z) > exponent + 30 && !cl_is_zero(z)) {
    return z;
  }
  let first = cl_negate_if(cl_significand(x), cl_signbit(x) != cl_signbit(y));
  let product = cl_exact_product(first, cl_significand(y));
  // Of a z far below the product, only the sign counts.
  let addend = cl_ldexp(z, max(-exponent, -60 - cl_exponent(z)));
  let sum = cl_exact_sum(product.x, addend);
  let rest = cl_exact_sum(sum.y, product.y);
  var odd = bitcast<u32>(rest.x);
  if !cl_is_zero(rest.y) {
    odd = select(odd, odd - 1u, cl_signbit(rest.x) != cl_signbit(rest.y)) | 1u;
  }
  return cl_ldexp(opaque(sum.x + bitcast<f32>(odd)), exponent);
}

// The bits of the remainder, and the low 7 bits of the quotient with its sign: long division of the
// digits, 7 bits a step.
fn cl_divide_whole(x: f32, y: f32, to_nearest: bool) -> vec2i {
  if !cl_is_finite(x) || cl_is_nan(y) || cl_is_zero(y) {
    return vec2i(bitcast<i32>(cl_nan()), 0);
  }
  var steps = cl_exponent(x) - cl_exponent(y);
  if cl_is_zero(x) || cl_is_infinite(y) || steps < -1 {
    return vec2i(bitcast<i32>(x), 0);
  }
  let exponent = min(cl_exponent(x), cl_exponent(y));
  let divisor = cl_digits(y) << u32(steps < 0);
  var quotient = cl_digits(x) / divisor;
  var rest = cl_digits(x) % divisor;
  for (; steps > 0; steps -= 7) {
    let shift = u32(min(steps, 7));
    quotient = (quotient << shift) + (rest << shift) / divisor;
    rest = (rest << shift) % divisor;
  }
  let rounds_up = to_nearest && 2u * rest + (quotient & 1u) > divisor;
  let size = cl_ldexp(f32(select(rest, divisor - rest, rounds_up)), exponent - 23);
  let count = i32((quotient + u32(rounds_up)) & 127u);
  return vec2i(bitcast<i32>(cl_negate_if(size, cl_signbit(x) != rounds_up)),
               select(count, -count, cl_signbit(x) != cl_signbit(y)));
}

fn cl_fmod(x: f32, y: f32) -> f32 {
  return bitcast<f32>(cl_divide_whole(x, y, false).x);
}

fn cl_remainder(x: f32, y: f32) -> f32 {
  return bitcast<f32>(cl_divide_whole(x, y, true).x);
}

fn cl_remquo_quotient(x: f32, y: f32) -> i32 {
  return cl_divide_whole(x, y, true).y;
}

// WGSL's sqrt may be off by 1 / inverseSqrt's error, which is more than OpenCL's 3 ulp.
fn cl_sqrt(x: f32) -> f32 {
  if cl_is_zero(x) {
    return cl_copysign(0.0, x);
  }
  if cl_signbit(x) || !cl_is_finite(x) {
    return select(x, cl_nan(), cl_signbit(x));
  }
  let exponent = cl_exponent(x) >> 1u;
  let scaled = bitcast<f32>(bitcast<i32>(x) - exponent * 0x1000000);
  let guess = scaled * inverseSqrt(scaled);
  let upper = cl_upper_half(guess);
  let root = upper + cl_estimate_quotient(opaque(scaled - upper * upper), upper + guess);
  return opaque(root) * cl_power_of_two(exponent);
}

fn cl_rsqrt(x: f32) -> f32 {
  if cl_is_zero(x) {
    return cl_copysign(cl_infinity(), x);
  }
  if cl_signbit(x) || cl_is_nan(x) {
    return cl_nan();
  }
  return select(0.0, inverseSqrt(x), cl_is_finite(x));
}

// The component of the largest magnitude, without its sign. NaN is the largest.
fn cl_largest(v: vec4f) -> f32 {
  let sizes = bitcast<vec4u>(v) & vec4u(0x7fffffffu);
  return bitcast<f32>(max(max(sizes.x, sizes.y), max(sizes.z, sizes.w)));
}

// `v`, scaled by a power of two so that its squared length is in range.
fn cl_rescaled(v: vec4f) -> vec4f {
  let scale = cl_power_of_two(-min(cl_exponent(cl_largest(v)), 126));
  return vec4f(opaque(v.x * scale), opaque(v.y * scale), opaque(v.z * scale), opaque(v.w * scale));
}

fn cl_length(v: vec4f) -> f32 {
  let largest = cl_largest(v);
  if !cl_is_normal(largest) {
    return largest;
  }
  let scaled = cl_rescaled(v);
  return cl_ldexp(cl_sqrt(dot(scaled, scaled)), min(cl_exponent(largest), 126));
}

fn cl_hypot(x: f32, y: f32) -> f32 {
  return select(cl_length(vec4f(x, y, 0.0, 0.0)), cl_infinity(), cl_is_infinite(x) || cl_is_infinite(y));
}

fn cl_normalize(v: vec4f) -> vec4f {
  let largest = cl_largest(v);
  if cl_is_zero(largest) || cl_is_nan(largest) {
    return select(v, vec4f(largest), cl_is_nan(largest));
  }
  var scaled = cl_rescaled(v);
  if cl_is_infinite(largest) {
    for (var i = 0; i < 4; i++) {
      scaled[i] = cl_copysign(f32(cl_is_infinite(v[i])), v[i]);
    }
  }
  let inverse = cl_pair_divide(cl_pair(1.0), cl_pair_sqrt(cl_pair(dot(scaled, scaled))));
  return scaled * inverse.x;
}

// x < y, for two numbers that may be infinite.
fn cl_is_less(x: f32, y: f32) -> bool {
  let sizes = vec2i(vec2u(cl_magnitude(x), cl_magnitude(y)));
  let keys = select(sizes, -sizes, vec2(cl_signbit(x), cl_signbit(y)));
  return keys.x < keys.y && !cl_is_nan(x) && !cl_is_nan(y);
}

fn cl_fmin(x: f32, y: f32) -> f32 {
  return select(x, y, cl_is_less(y, x) || cl_is_nan(x));
}

fn cl_fmax(x: f32, y: f32) -> f32 {
  return select(x, y, cl_is_less(x, y) || cl_is_nan(x));
}

fn cl_clamp(x: f32, low: f32, high: f32) -> f32 {
  return cl_fmin(cl_fmax(x, low), high);
}

fn cl_minmag(x: f32, y: f32) -> f32 {
  return select(select(x, y, cl_magnitude(y) < cl_magnitude(x)), cl_fmin(x, y), cl_magnitude(x) == cl_magnitude(y));
}

fn cl_maxmag(x: f32, y: f32) -> f32 {
  let undecided = cl_magnitude(x) == cl_magnitude(y) || cl_is_nan(x) || cl_is_nan(y);
  return select(select(x, y, cl_magnitude(y) > cl_magnitude(x)), cl_fmax(x, y), undecided);
}

fn cl_fdim(x: f32, y: f32) -> f32 {
  return select(select(0.0, x - y, cl_is_less(y, x)), cl_nan(), cl_is_nan(x) || cl_is_nan(y));
}

fn cl_sign(x: f32) -> f32 {
  return select(cl_copysign(f32(!cl_is_zero(x)), x), 0.0, cl_is_nan(x));
}

fn cl_step(edge: f32, x: f32) -> f32 {
  return f32(!cl_is_less(x, edge));
}
