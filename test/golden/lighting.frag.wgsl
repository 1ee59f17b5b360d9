diagnostic(off, derivative_uniformity);

struct Light {
  position: vec3f,
  radius: f32,
  colour: vec3f,
}

struct Lights {
  lights: array<Light, 8>,
  light_count: i32,
}

@id(0) override kAlphaTest: bool = true;

@group(0) @binding(0) var<uniform> lights: Lights;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(501) var albedo_sampler: sampler;
@group(0) @binding(502) var shadow_map_sampler: sampler_comparison;

fn falloff(range: f32, radius: f32) -> f32 {
  let x = clamp(1.0 - range / radius, 0.0, 1.0);
  return x * x;
}

@fragment
fn main(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) shadow_coords: vec3f
) -> @location(0) vec4f {
  let base = textureSample(albedo, albedo_sampler, uv);
  var colour: vec4f;
  if kAlphaTest && base.w < 0.5 {
    discard;
    return colour;
  }
  var total = vec3f(0.05);
  for (var i = 0; i < lights.light_count; i++) {
    let to_light = lights.lights[i].position - position;
    let facing = dot(normalize(to_light), normal);
    if facing <= 0.0 || lights.lights[i].radius == 0.0 {
      continue;
    }
    total += lights.lights[i].colour * facing * falloff(length(to_light), lights.lights[i].radius);
  }
  colour = vec4f(base.xyz * total * textureSampleCompare(shadow_map, shadow_map_sampler, shadow_coords.xy, shadow_coords.z), base.w);
  return colour;
}
