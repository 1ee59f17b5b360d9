// Hides a float from the driver's optimizer, which WGSL lets reassociate, fuse, and assume that no
// value is NaN, infinite or a negative zero.
// variants: f32 vec3f
alias T = f32;
alias U = u32;

// Each entry point sets it from a built-in, so that no compiler knows it to be zero.
var<private> hidden_zero: u32;

// An addition, because two exclusive ors would cancel.
fn opaque(x: T) -> T {
  return bitcast<T>(bitcast<U>(x) + hidden_zero);
}
