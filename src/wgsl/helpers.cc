#include "wgsl/helpers.h"

namespace spv2wgsl::wgsl {
namespace {

// $T is the variant type. $U, $F and $B are the u32, f32 and bool types of
// its width. #name calls another template, made for the same type. A 64-bit integer is a vec2u with
// the low word first.
constexpr std::string_view kTemplates = R"(
fn runtime(value: $T) -> $T {
  return value;
}

fn is_nan(x: $T) -> $B {
  return (bitcast<$U>($F(x)) & $U(0x7fffffff)) > $U(0x7f800000);
}

fn is_inf(x: $T) -> $B {
  return (bitcast<$U>($F(x)) & $U(0x7fffffff)) == $U(0x7f800000);
}

fn ordered_not_equal(a: $T, b: $T) -> $B {
  return (a != b) & !(#is_nan(a) | #is_nan(b));
}

fn nmin(a: $T, b: $T) -> $T {
  return select(select(min(a, b), a, #is_nan(b)), b, #is_nan(a));
}

fn nmax(a: $T, b: $T) -> $T {
  return select(select(max(a, b), a, #is_nan(b)), b, #is_nan(a));
}

fn nclamp(x: $T, low: $T, high: $T) -> $T {
  return #nmin(#nmax(x, low), high);
}

fn fmod(a: $T, b: $T) -> $T {
  return a - b * floor(a / b);
}

fn smod(a: $T, b: $T) -> $T {
  let r = a % b;
  return select(r, r + b, (r != $T(0)) & ((r ^ b) < $T(0)));
}

fn quantize(x: $T) -> $T {
  let bits = bitcast<$U>(x);
  let size = bits & $U(0x7fffffff);
  var result = bitcast<$U>(quantizeToF16(clamp(x, $T(-65504), $T(65504))));
  result = select(result, bits ^ size, size < $U(0x38800000));
  result = select(result, (bits ^ size) | $U(0x7f800000), size >= $U(0x477ff000));
  return bitcast<$T>(select(result, bits, size > $U(0x7f800000)));
}

fn reflect(i: $T, n: $T) -> $T {
  return i - 2 * n * i * n;
}

fn refract(i: $T, n: $T, eta: $T) -> $T {
  return refract(vec2(i, 0), vec2(n, 0), eta).x;
}

fn face_forward(n: $T, i: $T, reference: $T) -> $T {
  return select(-n, n, reference * i < 0);
}

fn inverse2(m: $T) -> $T {
  return $T(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1 / determinant(m));
}

fn inverse3(m: $T) -> $T {
  let adjugate = transpose($T(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])));
  return adjugate * (1 / determinant(m));
}

fn inverse4(m: $T) -> $T {
  let s = cross(m[0].xyz, m[1].xyz);
  let t = cross(m[2].xyz, m[3].xyz);
  let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
  let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
  let adjugate = transpose($T(
    vec4(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
    vec4(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
    vec4(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
    vec4(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s))));
  return adjugate * (1 / (dot(s, v) + dot(t, u)));
}

fn umul_high(a: $T, b: $T) -> $T {
  let mask = $T(0xffff);
  let shift = $T(16);
  let low = (a >> shift) * (b & mask) + (((a & mask) * (b & mask)) >> shift);
  let middle = (a & mask) * (b >> shift) + (low & mask);
  return (a >> shift) * (b >> shift) + (low >> shift) + (middle >> shift);
}

fn smul_high(a: $T, b: $T) -> $T {
  let top = $T(31);
  return #umul_high(a, b) - (a >> top) * b - (b >> top) * a;
}

fn saturating_uadd(a: u32, b: u32) -> u32 {
  return a + min(b, ~a);
}

fn saturating_sadd(a: i32, b: i32) -> i32 {
  let sum = a + b;
  return select(sum, (a >> 31) ^ 0x7fffffff, ((a ^ sum) & (b ^ sum)) < 0);
}

fn f16_bits(x: f16) -> u32 {
  return pack2x16float(vec2f(f32(x), 0));
}

fn f16_from_bits(bits: u32) -> f16 {
  return f16(unpack2x16float(bits).x);
}

fn lanes_below(lane: u32) -> vec4u {
  let count = vec4u(clamp(vec4i(i32(lane)) - vec4i(0, 32, 64, 96), vec4i(0), vec4i(32)));
  return select((vec4u(1) << count) - 1, vec4u(0xffffffff), count == vec4u(32));
}

fn ballot_bit(ballot: vec4u, lane: u32) -> bool {
  return ((ballot[lane / 32] >> (lane % 32)) & 1) != 0;
}

fn ballot_count(ballot: vec4u) -> u32 {
  return dot(countOneBits(ballot), vec4u(1));
}

fn ballot_lowest(ballot: vec4u) -> u32 {
  let lanes = firstTrailingBit(ballot) | vec4u(0, 32, 64, 96);
  return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
}

fn ballot_highest(ballot: vec4u) -> u32 {
  let lanes = vec4i(firstLeadingBit(ballot) | vec4u(0, 32, 64, 96));
  return u32(max(max(lanes.x, lanes.y), max(lanes.z, lanes.w)));
}

fn gradient_lod(dx: $T, dy: $T) -> f32 {
  return log2(max(max(length(dx), length(dy)), 1e-30));
}

fn cube_gradient(p: vec3f, d: vec3f) -> vec2f {
  let size = abs(p);
  var q = p;
  var e = d;
  if size.z < max(size.x, size.y) {
    q = select(p.zyx, p.xzy, size.y >= size.x);
    e = select(d.zyx, d.xzy, size.y >= size.x);
  }
  return 0.5 * (e.xy * q.z - q.xy * e.z) / (q.z * q.z);
}

fn i64_from_i32(x: i32) -> vec2u {
  return vec2u(vec2i(x, x >> 31));
}

fn i64_add(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn i64_sub(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn i64_neg(a: vec2u) -> vec2u {
  return #i64_sub(vec2u(), a);
}

fn u64_wide_mul(a: u32, b: u32) -> vec2u {
  let low = (a >> 16) * (b & 0xffff) + (((a & 0xffff) * (b & 0xffff)) >> 16);
  let middle = (a & 0xffff) * (b >> 16) + (low & 0xffff);
  return vec2u(a * b, (a >> 16) * (b >> 16) + (low >> 16) + (middle >> 16));
}

fn i64_mul(a: vec2u, b: vec2u) -> vec2u {
  return #u64_wide_mul(a.x, b.x) + vec2u(0, a.x * b.y + a.y * b.x);
}

fn u64_mul_high(a: vec2u, b: vec2u) -> vec2u {
  let low = #i64_add(#u64_wide_mul(a.y, b.x), vec2u(#u64_wide_mul(a.x, b.x).y, 0));
  let middle = #i64_add(#u64_wide_mul(a.x, b.y), vec2u(low.x, 0));
  return #i64_add(#i64_add(#u64_wide_mul(a.y, b.y), vec2u(low.y, 0)), vec2u(middle.y, 0));
}

fn i64_mul_high(a: vec2u, b: vec2u) -> vec2u {
  return #i64_sub(#i64_sub(#u64_mul_high(a, b), b * (a.y >> 31)), a * (b.y >> 31));
}

fn i64_equal(a: vec2u, b: vec2u) -> bool {
  return all(a == b);
}

fn u64_less(a: vec2u, b: vec2u) -> bool {
  return a.y < b.y || (a.y == b.y && a.x < b.x);
}

fn i64_less(a: vec2u, b: vec2u) -> bool {
  return i32(a.y) < i32(b.y) || (a.y == b.y && a.x < b.x);
}

fn i64_shl(a: vec2u, count: u32) -> vec2u {
  let shifted = vec2u(a.x << count, (a.y << count) | ((a.x >> 1) >> ~count));
  return select(shifted, vec2u(0, shifted.x), (count & 32) != 0);
}

fn u64_shr(a: vec2u, count: u32) -> vec2u {
  let shifted = vec2u((a.x >> count) | ((a.y << 1) << ~count), a.y >> count);
  return select(shifted, vec2u(shifted.y, 0), (count & 32) != 0);
}

fn i64_shr(a: vec2u, count: u32) -> vec2u {
  let fill = vec2u(u32(i32(a.y) >> 31));
  return #u64_shr(a ^ fill, count) ^ fill;
}

fn u64_divide(a: vec2u, b: vec2u) -> vec4u {
  if (a.y | b.y) == 0 {
    return vec4u(a.x / b.x, 0, a.x % b.x, 0);
  }
  var quotient = a;
  var rest = vec2u();
  for (var i = 0; i < 64; i++) {
    let carry = (rest.y >> 31) != 0;
    rest = #i64_shl(rest, 1) | vec2u(quotient.y >> 31, 0);
    quotient = #i64_shl(quotient, 1);
    if carry || !#u64_less(rest, b) {
      rest = #i64_sub(rest, b);
      quotient.x |= 1;
    }
  }
  return vec4u(quotient, rest);
}

fn u64_div(a: vec2u, b: vec2u) -> vec2u {
  return #u64_divide(a, b).xy;
}

fn u64_rem(a: vec2u, b: vec2u) -> vec2u {
  return #u64_divide(a, b).zw;
}

fn i64_abs(a: vec2u) -> vec2u {
  return select(a, #i64_neg(a), i32(a.y) < 0);
}

fn i64_sign(a: vec2u) -> vec2u {
  return #i64_from_i32((i32(a.y) >> 31) | i32((a.x | a.y) != 0));
}

fn i64_div(a: vec2u, b: vec2u) -> vec2u {
  let quotient = #u64_div(#i64_abs(a), #i64_abs(b));
  return select(quotient, #i64_neg(quotient), i32(a.y ^ b.y) < 0);
}

fn i64_rem(a: vec2u, b: vec2u) -> vec2u {
  let rest = #u64_rem(#i64_abs(a), #i64_abs(b));
  return select(rest, #i64_neg(rest), i32(a.y) < 0);
}

fn i64_mod(a: vec2u, b: vec2u) -> vec2u {
  let rest = #i64_rem(a, b);
  return select(rest, #i64_add(rest, b), (rest.x | rest.y) != 0 && i32(rest.y ^ b.y) < 0);
}

fn u64_min(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, #u64_less(b, a));
}

fn u64_max(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, #u64_less(a, b));
}

fn u64_clamp(a: vec2u, low: vec2u, high: vec2u) -> vec2u {
  return #u64_min(#u64_max(a, low), high);
}

fn i64_min(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, #i64_less(b, a));
}

fn i64_max(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, #i64_less(a, b));
}

fn i64_clamp(a: vec2u, low: vec2u, high: vec2u) -> vec2u {
  return #i64_min(#i64_max(a, low), high);
}

fn i64_count_bits(a: vec2u) -> u32 {
  return countOneBits(a.x) + countOneBits(a.y);
}

fn i64_reverse(a: vec2u) -> vec2u {
  return reverseBits(a.yx);
}

fn i64_find_lsb(a: vec2u) -> u32 {
  return min(firstTrailingBit(a.x), firstTrailingBit(a.y) | 32);
}

fn u64_find_msb(a: vec2u) -> u32 {
  return select(firstLeadingBit(a.x), firstLeadingBit(a.y) + 32, a.y != 0);
}

fn i64_find_msb(a: vec2u) -> u32 {
  return #u64_find_msb(select(a, ~a, i32(a.y) < 0));
}

fn u64_extract_bits(a: vec2u, offset: u32, count: u32) -> vec2u {
  return select(#u64_shr(#i64_shl(a, 64 - offset - count), 64 - count), vec2u(), count == 0);
}

fn i64_extract_bits(a: vec2u, offset: u32, count: u32) -> vec2u {
  return select(#i64_shr(#i64_shl(a, 64 - offset - count), 64 - count), vec2u(), count == 0);
}

fn i64_insert_bits(a: vec2u, b: vec2u, offset: u32, count: u32) -> vec2u {
  let mask = #i64_shl(#u64_extract_bits(~vec2u(), 0, count), offset);
  return (a & ~mask) | (#i64_shl(b, offset) & mask);
}

fn u64_to_f32(a: vec2u) -> f32 {
  if a.y == 0 {
    return f32(a.x);
  }
  let dropped = firstLeadingBit(a.y) + 1;
  let sticky = u32((a.x << (32 - dropped)) != 0);
  return ldexp(f32(#u64_shr(a, dropped).x | sticky), i32(dropped));
}

fn i64_to_f32(a: vec2u) -> f32 {
  let size = #u64_to_f32(#i64_abs(a));
  return select(size, -size, i32(a.y) < 0);
}

fn u64_from_f32(x: f32) -> vec2u {
  let high = floor(x * 0x1p-32f);
  return vec2u(u32(x - high * 0x1p32f), u32(high));
}

fn i64_from_f32(x: f32) -> vec2u {
  let size = #u64_from_f32(abs(x));
  return select(size, #i64_neg(size), x < 0);
}
)";

}  // namespace

std::string ExpandHelper(std::string_view name, std::string_view own_name, const Type* variant,
                         Types& types,
                         const std::function<std::string_view(std::string_view)>& callee) {
  const std::string opening = "\nfn " + std::string(name) + "(";
  std::string_view body = kTemplates.substr(kTemplates.find(opening) + opening.size() - 1);
  body = body.substr(0, body.find("\n}\n") + 3);

  std::string text = "fn " + std::string(own_name);
  for (size_t i = 0; i < body.size(); ++i) {
    if (body[i] == '#') {
      const size_t end = body.find('(', i);
      text += callee(body.substr(i + 1, end - i - 1));
      i = end - 1;
    } else if (body[i] == '$') {
      const char code = body[++i];
      const Type* type = variant;
      if (code == 'U') type = types.Like(variant, TypeKind::kU32);
      if (code == 'F') type = types.Like(variant, TypeKind::kF32);
      if (code == 'B') type = types.Like(variant, TypeKind::kBool);
      text += type->name;
    } else {
      text += body[i];
    }
  }
  return text;
}

}  // namespace spv2wgsl::wgsl
