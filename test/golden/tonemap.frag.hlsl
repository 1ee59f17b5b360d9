[[vk::binding(0)]] Texture2D scene;
[[vk::binding(1)]] SamplerState linear_sampler;
[[vk::binding(2)]] cbuffer Settings { float exposure; float gamma; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float3 colour = scene.Sample(linear_sampler, uv).rgb * exposure;
  return float4(pow(colour / (colour + 1), 1 / gamma), 1);
}
