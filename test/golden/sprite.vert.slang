struct Sprite { float2 centre; float2 size; }
struct Corner { float4 position : SV_Position; float2 uv; }
[[vk::binding(0)]] StructuredBuffer<Sprite> sprites;

Corner main(float2 uv, uint instance : SV_InstanceID) {
  Sprite sprite = sprites[instance];
  Corner corner;
  corner.position = float4(sprite.centre + (uv - 0.5) * sprite.size, 0, 1);
  corner.uv = uv;
  return corner;
}
