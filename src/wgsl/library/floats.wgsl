// Float instructions that WGSL lacks. NaN is found by its bits, since `x != x` may be folded away.
// variants: f32 vec3f f16 vec2h
alias T = f32;
alias U = u32;
alias F = f32;
alias B = bool;

fn is_nan(x: T) -> B {
  return (bitcast<U>(F(x)) & U(0x7fffffff)) > U(0x7f800000);
}

fn is_inf(x: T) -> B {
  return (bitcast<U>(F(x)) & U(0x7fffffff)) == U(0x7f800000);
}

fn ordered_not_equal(a: T, b: T) -> B {
  return (a != b) & !(is_nan(a) | is_nan(b));
}

fn nmin(a: T, b: T) -> T {
  return select(select(min(a, b), a, is_nan(b)), b, is_nan(a));
}

fn nmax(a: T, b: T) -> T {
  return select(select(max(a, b), a, is_nan(b)), b, is_nan(a));
}

fn nclamp(x: T, low: T, high: T) -> T {
  return nmin(nmax(x, low), high);
}

fn fmod(a: T, b: T) -> T {
  return a - b * floor(a / b);
}
