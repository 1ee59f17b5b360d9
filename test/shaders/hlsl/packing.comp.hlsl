// HLSL's constant-buffer packing, both matrix orders, structured buffers and byte addresses.
struct Particle { float3 position; float mass; float2 velocity; float2x2 spin; };

[[vk::binding(0)]] cbuffer Settings {
  float first;
  float3 packed_after_a_scalar;
  float2 list[2];
  row_major float3x4 rows;
  column_major float3x4 columns;
  bool enabled;
};
[[vk::binding(1)]] RWStructuredBuffer<Particle> particles;
[[vk::binding(2)]] ByteAddressBuffer source;
[[vk::binding(3)]] RWByteAddressBuffer target;
groupshared uint total;

void advance(inout Particle p, float dt, out float speed) {
  p.position += mul(rows, float4(packed_after_a_scalar, dt)) + mul(p.position, columns).xyz;
  p.velocity = mul(p.spin, p.velocity) + list[1];
  speed = length(p.velocity);
}

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  if (lane == 0) total = 0;
  GroupMemoryBarrierWithGroupSync();
  Particle p = particles[id.x];
  advance(p, enabled ? first : -first, p.mass);
  p.spin[1] = rows[id.x % 3].yw;
  particles[id.x] = p;
  uint3 loaded = source.Load3(12 * id.x);
  InterlockedAdd(total, loaded.x);
  GroupMemoryBarrierWithGroupSync();
  target.Store2(8 * id.x, uint2(total, firstbithigh(loaded.y) + countbits(loaded.z)));
}
