#version 460
#extension GL_GOOGLE_include_directive : require
// Matrix arithmetic in every shape.
#include "../compute.glsl"

void main() {
  mat4 a = mat4(real4(0), real4(4), real4(8), real4(12)) * 0.2 + mat4(1);
  mat2x3 b = mat2x3(real4(16).xyz, real4(20).xyz);
  mat3x2 c = transpose(b) * mat3(a);
  emit(inverse(a) * real4(24)); emit(inverse(mat3(a))[ID % 3]); emit(inverse(mat2(a))[1]);
  emit(vec3(determinant(a), determinant(mat3(a)), determinant(c * b)));
  emit((b * c)[2]); emit(real4(28).xyz * b); emit(c * real4(32).xyz);
  emit(outerProduct(real4(36), real4(40).xy)[1]);
  emit(matrixCompMult(b, -b)[ID % 2]); emit((c / 3 + 1)[ID % 3]);
  emit(mat4(c)[3]); emit((ID % 2 == 0 ? a : transpose(a))[1]);
  emit(a == transpose(transpose(a)));
}
