// Combined samplers, an array of them, a parameter block and a specialization constant.
struct Input { float4 position : SV_Position; float2 uv; float3 direction; nointerpolation uint2 ids; }
struct Material { float4 tint; TextureCube sky; SamplerState how; }
[[vk::binding(1)]] Sampler2D layers[2];
[[vk::binding(0, 1)]] ParameterBlock<Material> material;
[[vk::constant_id(7)]] const int kLayers = 1;

float4 main(Input input) : SV_Target {
  float4 colour = material.tint * material.sky.Sample(material.how, input.direction);
  for (int i = 0; i < kLayers; i++) colour += layers[i].Sample(input.uv);
  if (input.uv.y > 0.6) discard;
  return colour + float4(input.ids, 0, 0);
}
