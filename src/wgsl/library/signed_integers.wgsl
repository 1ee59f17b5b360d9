// Signed integer instructions that WGSL lacks.
// variants: i32 vec3i
alias T = i32;

fn smod(a: T, b: T) -> T {
  let r = a % b;
  return select(r, r + b, (r != T(0)) & ((r ^ b) < T(0)));
}
