// A texture and a sampler on one binding, comparison, clip, and two targets with depth.
struct Input { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD0; nointerpolation uint id : ID; };
struct Output { float4 colour : SV_Target0; float2 extra : SV_Target1; float depth : SV_Depth; };

[[vk::binding(1)]] Texture2D albedo;
[[vk::binding(1)]] SamplerState albedo_sampler;
[[vk::binding(2)]] Texture2D shadow;
[[vk::binding(3)]] SamplerComparisonState shadow_sampler;
[[vk::binding(4)]] TextureCube sky;

Output main(Input input, bool front : SV_IsFrontFace) {
  Output output;
  float3 normal = normalize(front ? input.normal : -input.normal);
  output.colour = albedo.Sample(albedo_sampler, input.uv) * saturate(normal.z + 0.5) + sky.SampleLevel(albedo_sampler, normal, 1);
  uint width, height, levels;
  albedo.GetDimensions(1, width, height, levels);
  output.extra = float2(shadow.SampleCmpLevelZero(shadow_sampler, input.uv, 0.5), width * levels + input.id);
  output.depth = frac(input.position.x / 7);
  clip(input.uv.x + 0.6);
  return output;
}
