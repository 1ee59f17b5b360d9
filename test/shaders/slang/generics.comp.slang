// Interfaces, generics, mutating methods, and Slang's own layout of matrices and booleans.
interface IShape { float area(); }
struct Disc : IShape { float radius; float area() { return 3.14159 * radius * radius; } }
struct Box : IShape { float2 sides; float area() { return sides.x * sides.y; } }
float doubled<T : IShape>(T shape) { return 2 * shape.area(); }

struct Random {
  uint state;
  [mutating] uint next() { state = state * 747796405u + 2891336453u; return (state >> 22) ^ state; }
}

struct Settings { float3x3 basis; float weights[3]; float2x4 wide; bool flip; }
struct Record { float3 position; uint seed; Box box; float2x2 turn; }

[[vk::binding(0)]] ConstantBuffer<Settings> settings;
[[vk::binding(1)]] RWStructuredBuffer<Record> records;
[[vk::binding(2)]] RWStructuredBuffer<uint> bins;
[[vk::push_constant]] ConstantBuffer<Disc> disc;
groupshared float tile[8];

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  Record record = records[id.x];
  Random random = { record.seed };
  tile[lane] = doubled(record.box) + doubled<Disc>(disc);
  GroupMemoryBarrierWithGroupSync();
  outer: for (int i = 0; i < 3; i++) {
    for (int j = 0; j < 3; j++) {
      uint roll = random.next() % 8;
      if (roll == 0) break outer;
      if (roll < 3) continue;
      record.position[j] += settings.weights[i] * tile[roll];
      InterlockedAdd(bins[roll], 1);
    }
  }
  record.position = mul(settings.basis, settings.flip ? record.position.zyx : record.position);
  record.turn[id.x % 2] = mul(settings.wide, float4(record.position, 1));
  record.seed = random.state;
  records[id.x] = record;
}
