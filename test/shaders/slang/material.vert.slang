// Slang subtracts the base vertex and instance from its indices.
struct Output { float4 position : SV_Position; float2 uv; float3 direction; nointerpolation uint2 ids; }
struct Camera { float4x4 projection; float4x4 view; }
[[vk::binding(0)]] ConstantBuffer<Camera> camera;

Output main(float4 position, float3 normal, uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
  Output output;
  output.position = mul(camera.projection, mul(camera.view, position + float4(instance * 0.3, 0, 0, 0)));
  output.uv = normal.xy;
  output.direction = mul((float3x3)camera.view, normal);
  output.ids = uint2(vertex, instance);
  return output;
}
