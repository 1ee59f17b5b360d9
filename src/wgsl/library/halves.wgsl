// The bits of an f16. naga has no `bitcast` of one.

fn f16_bits(x: f16) -> u32 {
  return pack2x16float(vec2f(f32(x), 0));
}

fn f16_from_bits(bits: u32) -> f16 {
  return f16(unpack2x16float(bits).x);
}
