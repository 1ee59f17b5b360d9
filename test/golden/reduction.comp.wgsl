@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var brightness: texture_storage_2d<r32float, write>;

var<workgroup> tile: array<f32, 64>;

@compute @workgroup_size(64)
fn main(
  @builtin(local_invocation_index) gl_LocalInvocationIndex: u32,
  @builtin(global_invocation_id) gl_GlobalInvocationID: vec3u,
  @builtin(workgroup_id) gl_WorkGroupID: vec3u
) {
  let lane = gl_LocalInvocationIndex;
  tile[lane] = dot(textureLoad(picture, vec2i(gl_GlobalInvocationID.xy), 0).xyz, vec3f(0.2126, 0.7152, 0.0722));
  for (var stride = 32u; stride > 0u; stride /= 2u) {
    workgroupBarrier();
    if lane < stride {
      tile[lane] += tile[lane + stride];
    }
  }
  if lane == 0u {
    textureStore(brightness, vec2i(gl_WorkGroupID.xy), vec4f(tile[0] / 64.0));
  }
}
