// Where the samples of a pixel are. WebGPU has the standard pattern of four, as Vulkan does.

// From the pixel's center.
fn sample_offset(index: u32) -> vec2f {
  return array(vec2f(-0.125, -0.375), vec2f(0.375, -0.125), vec2f(-0.375, 0.125), vec2f(0.125, 0.375))[index & 3];
}

// A place that is in both the pixel and the primitive.
fn centroid_offset(coverage: u32) -> vec2f {
  let is_partial = (coverage & 15) != 0 && (coverage & 15) != 15;
  return select(vec2f(), sample_offset(firstTrailingBit(coverage)), is_partial);
}
