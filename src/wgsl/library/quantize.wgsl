// OpQuantizeToF16, whose results at both ends of the range WGSL leaves open.
// variants: f32 vec3f
alias T = f32;
alias U = u32;

fn quantize(x: T) -> T {
  let bits = bitcast<U>(x);
  let size = bits & U(0x7fffffff);
  var result = bitcast<U>(quantizeToF16(clamp(x, T(-65504), T(65504))));
  result = select(result, bits ^ size, size < U(0x38800000));
  result = select(result, (bits ^ size) | U(0x7f800000), size >= U(0x477ff000));
  return bitcast<T>(select(result, bits, size > U(0x7f800000)));
}
