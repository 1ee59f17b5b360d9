// The inverse of a 3 by 3 matrix, from its adjugate.
// variants: mat3x3f mat3x3h
alias T = mat3x3f;

fn inverse3(m: T) -> T {
  let adjugate = transpose(T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])));
  return adjugate * (1 / determinant(m));
}
