// 16 and 64-bit integers, raw buffers, a storage image and wave operations together.
[[vk::binding(0)]] RWStructuredBuffer<uint16_t> shorts;
[[vk::binding(1)]] RWStructuredBuffer<uint64_t> longs;
[[vk::binding(2)]] ByteAddressBuffer raw;
[[vk::binding(3)]] [format("rgba8")] WTexture2D<float4> picture;

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint2 pair = raw.Load2(8 * id.x);
  longs[id.x] = (longs[id.x] * pair.x >> (pair.y % 64)) + shorts[id.x + 16];
  shorts[id.x] = uint16_t(WaveActiveSum(pair.x)) * shorts[id.x];
  picture.Store(int2(id.x, 1), float4(pair & 255, pair >> 24) / 255);
}
