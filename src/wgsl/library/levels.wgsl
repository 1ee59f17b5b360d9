// The level of detail, as Vulkan's "Scale Factor Operation" finds it.
// variants: vec2f f32 vec3f
alias T = vec2f;

fn gradient_lod(dx: T, dy: T) -> f32 {
  return log2(max(max(length(dx), length(dy)), 1e-30));
}
