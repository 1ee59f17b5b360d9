// 64-bit integers. Each is a vec2u with the low word first.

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
  return i64_sub(vec2u(), a);
}

fn u64_wide_mul(a: u32, b: u32) -> vec2u {
  let low = (a >> 16) * (b & 0xffff) + (((a & 0xffff) * (b & 0xffff)) >> 16);
  let middle = (a & 0xffff) * (b >> 16) + (low & 0xffff);
  return vec2u(a * b, (a >> 16) * (b >> 16) + (low >> 16) + (middle >> 16));
}

fn i64_mul(a: vec2u, b: vec2u) -> vec2u {
  return u64_wide_mul(a.x, b.x) + vec2u(0, a.x * b.y + a.y * b.x);
}

fn u64_mul_high(a: vec2u, b: vec2u) -> vec2u {
  let low = i64_add(u64_wide_mul(a.y, b.x), vec2u(u64_wide_mul(a.x, b.x).y, 0));
  let middle = i64_add(u64_wide_mul(a.x, b.y), vec2u(low.x, 0));
  return i64_add(i64_add(u64_wide_mul(a.y, b.y), vec2u(low.y, 0)), vec2u(middle.y, 0));
}

fn i64_mul_high(a: vec2u, b: vec2u) -> vec2u {
  return i64_sub(i64_sub(u64_mul_high(a, b), b * (a.y >> 31)), a * (b.y >> 31));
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
  return u64_shr(a ^ fill, count) ^ fill;
}

fn u64_divide(a: vec2u, b: vec2u) -> vec4u {
  if (a.y | b.y) == 0 {
    return vec4u(a.x / b.x, 0, a.x % b.x, 0);
  }
  var quotient = a;
  var rest = vec2u();
  for (var i = 0; i < 64; i++) {
    let carry = (rest.y >> 31) != 0;
    rest = i64_shl(rest, 1) | vec2u(quotient.y >> 31, 0);
    quotient = i64_shl(quotient, 1);
    if carry || !u64_less(rest, b) {
      rest = i64_sub(rest, b);
      quotient.x |= 1;
    }
  }
  return vec4u(quotient, rest);
}

fn u64_div(a: vec2u, b: vec2u) -> vec2u {
  return u64_divide(a, b).xy;
}

fn u64_rem(a: vec2u, b: vec2u) -> vec2u {
  return u64_divide(a, b).zw;
}

fn i64_abs(a: vec2u) -> vec2u {
  return select(a, i64_neg(a), i32(a.y) < 0);
}

fn i64_sign(a: vec2u) -> vec2u {
  return i64_from_i32((i32(a.y) >> 31) | i32((a.x | a.y) != 0));
}

fn i64_div(a: vec2u, b: vec2u) -> vec2u {
  let quotient = u64_div(i64_abs(a), i64_abs(b));
  return select(quotient, i64_neg(quotient), i32(a.y ^ b.y) < 0);
}

fn i64_rem(a: vec2u, b: vec2u) -> vec2u {
  let rest = u64_rem(i64_abs(a), i64_abs(b));
  return select(rest, i64_neg(rest), i32(a.y) < 0);
}

fn i64_mod(a: vec2u, b: vec2u) -> vec2u {
  let rest = i64_rem(a, b);
  return select(rest, i64_add(rest, b), (rest.x | rest.y) != 0 && i32(rest.y ^ b.y) < 0);
}

fn u64_min(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, u64_less(b, a));
}

fn u64_max(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, u64_less(a, b));
}

fn u64_clamp(a: vec2u, low: vec2u, high: vec2u) -> vec2u {
  return u64_min(u64_max(a, low), high);
}

fn i64_min(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, i64_less(b, a));
}

fn i64_max(a: vec2u, b: vec2u) -> vec2u {
  return select(a, b, i64_less(a, b));
}

fn i64_clamp(a: vec2u, low: vec2u, high: vec2u) -> vec2u {
  return i64_min(i64_max(a, low), high);
}

// The value if it fits in 16 bits, or else the nearest that does.
fn i64_exponent(a: vec2u) -> i32 {
  return i32(i64_clamp(a, i64_from_i32(-32768), vec2u(32767, 0)).x);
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
  return u64_find_msb(select(a, ~a, i32(a.y) < 0));
}

fn u64_extract_bits(a: vec2u, offset: u32, count: u32) -> vec2u {
  return select(u64_shr(i64_shl(a, 64 - offset - count), 64 - count), vec2u(), count == 0);
}

fn i64_extract_bits(a: vec2u, offset: u32, count: u32) -> vec2u {
  return select(i64_shr(i64_shl(a, 64 - offset - count), 64 - count), vec2u(), count == 0);
}

fn i64_insert_bits(a: vec2u, b: vec2u, offset: u32, count: u32) -> vec2u {
  let mask = i64_shl(u64_extract_bits(~vec2u(), 0, count), offset);
  return (a & ~mask) | (i64_shl(b, offset) & mask);
}

fn u64_to_f32(a: vec2u) -> f32 {
  if a.y == 0 {
    return f32(a.x);
  }
  let dropped = firstLeadingBit(a.y) + 1;
  let sticky = u32((a.x << (32 - dropped)) != 0);
  return ldexp(f32(u64_shr(a, dropped).x | sticky), i32(dropped));
}

fn i64_to_f32(a: vec2u) -> f32 {
  let size = u64_to_f32(i64_abs(a));
  return select(size, -size, i32(a.y) < 0);
}

fn u64_from_f32(x: f32) -> vec2u {
  let high = trunc(x * 0x1p-32f);
  return vec2u(u32(x - high * 0x1p32f), u32(high));
}

fn i64_from_f32(x: f32) -> vec2u {
  let size = u64_from_f32(abs(x));
  return select(size, i64_neg(size), x < 0);
}
