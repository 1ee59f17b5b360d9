struct Sprite_std430 {
  centre: vec2f,
  size: vec2f,
}

struct StructuredBuffer {
  _member0: array<Sprite_std430>,
}

struct VertexOutput {
  @builtin(position) position: vec4f,
  @location(0) entryPointParam_main_uv: vec2f,
}

struct DrawParameters {
  base_vertex: u32,
  base_instance: u32,
  draw_index: u32,
  view_index: u32,
}

struct Sprite_std430_logical {
  centre: vec2f,
  size: vec2f,
}

struct Corner {
  position: vec4f,
  uv: vec2f,
}

@group(0) @binding(0) var<storage> sprites: StructuredBuffer;
@group(0) @binding(998) var<uniform> draw_parameters: DrawParameters;

@vertex
fn main(@builtin(instance_index) instance_index: u32, @location(0) uv: vec2f) -> VertexOutput {
  let BaseInstance = i32(draw_parameters.base_instance);
  let instance_index_1 = i32(instance_index);
  let t1 = instance_index_1 - BaseInstance;
  let t2 = Sprite_std430_logical(sprites._member0[t1].centre, sprites._member0[t1].size);
  var corner: Corner;
  corner.position = vec4f(t2.centre + (uv - 0.5) * t2.size, 0.0, 1.0);
  corner.uv = uv;
  var out: VertexOutput;
  out.position = corner.position;
  out.entryPointParam_main_uv = corner.uv;
  return out;
}
