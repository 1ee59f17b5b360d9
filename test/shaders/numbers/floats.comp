#version 460
#extension GL_GOOGLE_include_directive : require
// The floating-point functions of GLSL.std.450, inside their domains.
#include "../compute.glsl"

void main() {
  float x = real(0), y = real(1), p = abs(real(2)) + 0.1;
  vec3 u = real4(4).xyz, v = real4(8).xyz;
  emit(vec4(sin(x), cos(x), tan(x), atan(x, y)));
  emit(vec4(asin(x), acos(x), sinh(x), tanh(x)));
  emit(vec4(asinh(x), acosh(p + 1), atanh(x * 0.9), radians(degrees(x))));
  emit(vec4(pow(p, x), exp(x), log2(p), inversesqrt(p)));
  emit(vec4(floor(x * 5), ceil(x * 5), trunc(x * 5), roundEven(floor(x * 10) / 2)));
  emit(vec4(fract(x * 5), mod(x * 5, p), mod(y * 5, -p), sign(x)));
  emit(vec4(step(x, y), smoothstep(-0.5, p, x), mix(x, y, p), fma(x, y, p)));
  emit(cross(u, v)); emit(reflect(u, normalize(v))); emit(refract(normalize(u), normalize(v), p));
  emit(faceforward(u, v, u.zxy));
  emit(vec4(normalize(x), reflect(x, 1.0), faceforward(x, y, p), distance(x, y)));
  float whole;
  emit(modf(x * 9, whole)); emit(whole);
  ivec2 exponents;
  emit(frexp(vec2(x * 100, y), exponents)); emit(exponents);
  emit(ldexp(u.xy, ivec2(3, -2)));
  emit(clamp(u, -0.2, p));
}
