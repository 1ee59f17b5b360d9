// Geometric functions that WGSL has only for vectors.
// variants: f32 f16
alias T = f32;

fn scalar_reflect(i: T, n: T) -> T {
  return i - 2 * n * i * n;
}

fn scalar_refract(i: T, n: T, eta: T) -> T {
  return refract(vec2(i, 0), vec2(n, 0), eta).x;
}

fn face_forward(n: T, i: T, reference: T) -> T {
  return select(-n, n, reference * i < 0);
}
