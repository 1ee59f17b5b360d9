// The inverse of a 2 by 2 matrix, from its adjugate.
// variants: mat2x2f mat2x2h
alias T = mat2x2f;

fn inverse2(m: T) -> T {
  return T(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1 / determinant(m));
}
