// The level of detail, as Vulkan's "Scale Factor Operation" finds it from gradients in texels.
// variants: vec2f f32 vec3f
alias T = vec2f;

fn gradient_lod(dx: T, dy: T) -> f32 {
  return log2(max(max(length(dx), length(dy)), 1e-30));
}

fn anisotropic_lod(dx: T, dy: T, max_anisotropy: f32) -> f32 {
  let longer = max(max(length(dx), length(dy)), 1e-30);
  return log2(max(min(length(dx), length(dy)), longer / max_anisotropy));
}
