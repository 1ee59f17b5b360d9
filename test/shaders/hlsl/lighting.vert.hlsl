struct Input { float4 position : POSITION; float3 normal : NORMAL; float2 uv : TEXCOORD0; };
struct Output { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD0; nointerpolation uint id : ID; };

[[vk::binding(0)]] cbuffer Camera { float4x4 projection; float4x4 models[2]; };

Output main(Input input, uint instance : SV_InstanceID) {
  Output output;
  output.position = mul(projection, mul(models[instance], input.position));
  output.normal = mul((float3x3)models[instance], input.normal);
  output.uv = input.uv;
  output.id = instance;
  return output;
}
