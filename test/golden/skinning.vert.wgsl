struct Camera {
  projection: mat4x4f,
  view: mat4x4f,
}

struct Skeleton {
  bones: array<mat4x4f>,
}

struct Object {
  model: mat4x4f,
}

struct VertexOutput {
  @builtin(position) gl_Position: vec4f,
  @location(0) world_normal: vec3f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(999) var<uniform> object: Object;
@group(1) @binding(0) var<storage> skeleton: Skeleton;

@vertex
fn main(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) joints: vec4u,
  @location(3) weights: vec4f
) -> VertexOutput {
  var skin = mat4x4f(vec4f(0.0), vec4f(0.0), vec4f(0.0), vec4f(0.0));
  for (var i = 0; i < 4; i++) {
    let t1 = skeleton.bones[joints[i]] * weights[i];
    skin = mat4x4f(skin[0] + t1[0], skin[1] + t1[1], skin[2] + t1[2], skin[3] + t1[3]);
  }
  let world = object.model * skin;
  var out: VertexOutput;
  out.gl_Position = camera.projection * camera.view * world * vec4f(position, 1.0);
  out.world_normal = normalize(mat3x3f(world[0].xyz, world[1].xyz, world[2].xyz) * normal);
  return out;
}
