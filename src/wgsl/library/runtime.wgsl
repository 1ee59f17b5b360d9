// Keeps WGSL from evaluating an expression early, and rejecting it.
// variants: u32 vec4f mat2x2f
alias T = u32;

fn runtime(value: T) -> T {
  return value;
}
