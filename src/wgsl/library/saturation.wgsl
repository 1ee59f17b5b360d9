// Additions that stop at the ends of the range.

fn saturating_uadd(a: u32, b: u32) -> u32 {
  return a + min(b, ~a);
}

fn saturating_sadd(a: i32, b: i32) -> i32 {
  let sum = a + b;
  return select(sum, (a >> 31) ^ 0x7fffffff, ((a ^ sum) & (b ^ sum)) < 0);
}
