diagnostic(off, derivative_uniformity);

struct Settings {
  exposure: f32,
  gamma: f32,
}

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

fn main_1(uv: vec2f) -> vec4f {
  let colour = textureSample(scene, linear_sampler, uv).xyz * settings.exposure;
  return vec4f(pow(colour / (colour + 1.0), vec3f(1.0 / settings.gamma)), 1.0);
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let uv_1 = uv;
  return main_1(uv_1);
}
