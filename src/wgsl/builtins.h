// The built-in functions that the tree calls, and what the passes must know of each. A call holds
// the address of its row.
#ifndef SPV2WGSL_WGSL_BUILTINS_H_
#define SPV2WGSL_WGSL_BUILTINS_H_

#include <cstdint>
#include <string_view>

#include "target/features.h"

namespace spv2wgsl::wgsl {

struct Builtin {
  enum class Family : uint8_t {
    kPure,
    kDerivative,
    kImplicitSample,
    kSubgroup,
    kReadsTexture,
    kWritesTexture,
    kReadsAtomic,
    kWritesAtomic,
    kMeasuresArray,
    kBarrier,
    kUniformLoad,
  };
  // Which constant arguments make WGSL reject a call, even one that never runs.
  enum class Early : uint8_t {
    kTotal,         // None.
    kPartial,       // Any, if all are constant. The rest are this too, and more.
    kBounds,        // The last two, out of order.
    kEdges,         // The first two, equal or too far apart.
    kExponent,      // The last, too large.
    kBitField,      // The last two, past bit 31.
    kLane,          // The last, past the largest subgroup.
    kConstantLane,  // The last must stay constant.
  };

  std::string_view name;
  Family family = Family::kPure;
  Early early = Early::kPartial;
  std::string_view language_feature = {};
};

namespace fn {

using enum Builtin::Family;
using enum Builtin::Early;

// Defined for every argument.
inline constexpr Builtin kAll = {"all", kPure, kTotal};
inline constexpr Builtin kAny = {"any", kPure, kTotal};
inline constexpr Builtin kCeil = {"ceil", kPure, kTotal};
inline constexpr Builtin kCos = {"cos", kPure, kTotal};
inline constexpr Builtin kFloor = {"floor", kPure, kTotal};
inline constexpr Builtin kMax = {"max", kPure, kTotal};
inline constexpr Builtin kMin = {"min", kPure, kTotal};
inline constexpr Builtin kRadians = {"radians", kPure, kTotal};
inline constexpr Builtin kSelect = {"select", kPure, kTotal};
inline constexpr Builtin kSin = {"sin", kPure, kTotal};
inline constexpr Builtin kTranspose = {"transpose", kPure, kTotal};

// Arithmetic that has a domain, or can overflow.
inline constexpr Builtin kAbs = {"abs"};
inline constexpr Builtin kAcos = {"acos"};
inline constexpr Builtin kAcosh = {"acosh"};
inline constexpr Builtin kAsin = {"asin"};
inline constexpr Builtin kAsinh = {"asinh"};
inline constexpr Builtin kAtan = {"atan"};
inline constexpr Builtin kAtan2 = {"atan2"};
inline constexpr Builtin kAtanh = {"atanh"};
inline constexpr Builtin kCosh = {"cosh"};
inline constexpr Builtin kCross = {"cross"};
inline constexpr Builtin kDegrees = {"degrees"};
inline constexpr Builtin kDeterminant = {"determinant"};
inline constexpr Builtin kDistance = {"distance"};
inline constexpr Builtin kDot = {"dot"};
inline constexpr Builtin kExp = {"exp"};
inline constexpr Builtin kExp2 = {"exp2"};
inline constexpr Builtin kFaceForward = {"faceForward"};
inline constexpr Builtin kFma = {"fma"};
inline constexpr Builtin kFract = {"fract"};
inline constexpr Builtin kFrexp = {"frexp"};
inline constexpr Builtin kInverseSqrt = {"inverseSqrt"};
inline constexpr Builtin kLength = {"length"};
inline constexpr Builtin kLog = {"log"};
inline constexpr Builtin kLog2 = {"log2"};
inline constexpr Builtin kMix = {"mix"};
inline constexpr Builtin kModf = {"modf"};
inline constexpr Builtin kNormalize = {"normalize"};
inline constexpr Builtin kPow = {"pow"};
inline constexpr Builtin kReflect = {"reflect"};
inline constexpr Builtin kRefract = {"refract"};
inline constexpr Builtin kRound = {"round"};
inline constexpr Builtin kSign = {"sign"};
inline constexpr Builtin kSinh = {"sinh"};
inline constexpr Builtin kSqrt = {"sqrt"};
inline constexpr Builtin kStep = {"step"};
inline constexpr Builtin kTan = {"tan"};
inline constexpr Builtin kTanh = {"tanh"};
inline constexpr Builtin kTrunc = {"trunc"};
inline constexpr Builtin kClamp = {"clamp", kPure, kBounds};
inline constexpr Builtin kSmoothstep = {"smoothstep", kPure, kEdges};
inline constexpr Builtin kLdexp = {"ldexp", kPure, kExponent};

// Bits.
inline constexpr Builtin kCountOneBits = {"countOneBits"};
inline constexpr Builtin kFirstLeadingBit = {"firstLeadingBit"};
inline constexpr Builtin kFirstTrailingBit = {"firstTrailingBit"};
inline constexpr Builtin kReverseBits = {"reverseBits"};
inline constexpr Builtin kPack2x16float = {"pack2x16float"};
inline constexpr Builtin kPack2x16snorm = {"pack2x16snorm"};
inline constexpr Builtin kPack2x16unorm = {"pack2x16unorm"};
inline constexpr Builtin kPack4x8snorm = {"pack4x8snorm"};
inline constexpr Builtin kPack4x8unorm = {"pack4x8unorm"};
inline constexpr Builtin kUnpack2x16float = {"unpack2x16float"};
inline constexpr Builtin kUnpack2x16snorm = {"unpack2x16snorm"};
inline constexpr Builtin kUnpack2x16unorm = {"unpack2x16unorm"};
inline constexpr Builtin kUnpack4x8snorm = {"unpack4x8snorm"};
inline constexpr Builtin kUnpack4x8unorm = {"unpack4x8unorm"};
inline constexpr Builtin kExtractBits = {"extractBits", kPure, kBitField};
inline constexpr Builtin kInsertBits = {"insertBits", kPure, kBitField};
inline constexpr Builtin kDot4I8Packed = {"dot4I8Packed", kPure, kPartial,
                                          target::kPackedDotProduct};
inline constexpr Builtin kDot4U8Packed = {"dot4U8Packed", kPure, kPartial,
                                          target::kPackedDotProduct};
inline constexpr Builtin kUnpack4xI8 = {"unpack4xI8", kPure, kPartial, target::kPackedDotProduct};
inline constexpr Builtin kUnpack4xU8 = {"unpack4xU8", kPure, kPartial, target::kPackedDotProduct};

// Derivatives.
inline constexpr Builtin kDpdx = {"dpdx", kDerivative};
inline constexpr Builtin kDpdxCoarse = {"dpdxCoarse", kDerivative};
inline constexpr Builtin kDpdxFine = {"dpdxFine", kDerivative};
inline constexpr Builtin kDpdy = {"dpdy", kDerivative};
inline constexpr Builtin kDpdyCoarse = {"dpdyCoarse", kDerivative};
inline constexpr Builtin kDpdyFine = {"dpdyFine", kDerivative};
inline constexpr Builtin kFwidth = {"fwidth", kDerivative};
inline constexpr Builtin kFwidthCoarse = {"fwidthCoarse", kDerivative};
inline constexpr Builtin kFwidthFine = {"fwidthFine", kDerivative};

// Textures.
inline constexpr Builtin kTextureDimensions = {"textureDimensions"};
inline constexpr Builtin kTextureGather = {"textureGather"};
inline constexpr Builtin kTextureGatherCompare = {"textureGatherCompare"};
inline constexpr Builtin kTextureNumLayers = {"textureNumLayers"};
inline constexpr Builtin kTextureNumLevels = {"textureNumLevels"};
inline constexpr Builtin kTextureNumSamples = {"textureNumSamples"};
inline constexpr Builtin kTextureSampleCompareLevel = {"textureSampleCompareLevel"};
inline constexpr Builtin kTextureSampleGrad = {"textureSampleGrad"};
inline constexpr Builtin kTextureSampleLevel = {"textureSampleLevel"};
inline constexpr Builtin kTextureSample = {"textureSample", kImplicitSample};
inline constexpr Builtin kTextureSampleBias = {"textureSampleBias", kImplicitSample};
inline constexpr Builtin kTextureSampleCompare = {"textureSampleCompare", kImplicitSample};
inline constexpr Builtin kTextureLoad = {"textureLoad", kReadsTexture};
inline constexpr Builtin kTextureStore = {"textureStore", kWritesTexture};

// Memory.
inline constexpr Builtin kArrayLength = {"arrayLength", kMeasuresArray};
inline constexpr Builtin kAtomicLoad = {"atomicLoad", kReadsAtomic};
inline constexpr Builtin kAtomicAdd = {"atomicAdd", kWritesAtomic};
inline constexpr Builtin kAtomicAnd = {"atomicAnd", kWritesAtomic};
inline constexpr Builtin kAtomicCompareExchangeWeak = {"atomicCompareExchangeWeak", kWritesAtomic};
inline constexpr Builtin kAtomicExchange = {"atomicExchange", kWritesAtomic};
inline constexpr Builtin kAtomicMax = {"atomicMax", kWritesAtomic};
inline constexpr Builtin kAtomicMin = {"atomicMin", kWritesAtomic};
inline constexpr Builtin kAtomicOr = {"atomicOr", kWritesAtomic};
inline constexpr Builtin kAtomicStore = {"atomicStore", kWritesAtomic};
inline constexpr Builtin kAtomicSub = {"atomicSub", kWritesAtomic};
inline constexpr Builtin kAtomicXor = {"atomicXor", kWritesAtomic};
inline constexpr Builtin kStorageBarrier = {"storageBarrier", kBarrier};
inline constexpr Builtin kWorkgroupBarrier = {"workgroupBarrier", kBarrier};
inline constexpr Builtin kTextureBarrier = {"textureBarrier", kBarrier, kPartial,
                                            target::kReadWriteTextures};
inline constexpr Builtin kWorkgroupUniformLoad = {"workgroupUniformLoad", kUniformLoad};

// Subgroups.
inline constexpr Builtin kQuadSwapDiagonal = {"quadSwapDiagonal", kSubgroup};
inline constexpr Builtin kQuadSwapX = {"quadSwapX", kSubgroup};
inline constexpr Builtin kQuadSwapY = {"quadSwapY", kSubgroup};
inline constexpr Builtin kSubgroupAdd = {"subgroupAdd", kSubgroup};
inline constexpr Builtin kSubgroupAll = {"subgroupAll", kSubgroup};
inline constexpr Builtin kSubgroupAnd = {"subgroupAnd", kSubgroup};
inline constexpr Builtin kSubgroupAny = {"subgroupAny", kSubgroup};
inline constexpr Builtin kSubgroupBroadcastFirst = {"subgroupBroadcastFirst", kSubgroup};
inline constexpr Builtin kSubgroupElect = {"subgroupElect", kSubgroup};
inline constexpr Builtin kSubgroupExclusiveAdd = {"subgroupExclusiveAdd", kSubgroup};
inline constexpr Builtin kSubgroupExclusiveMul = {"subgroupExclusiveMul", kSubgroup};
inline constexpr Builtin kSubgroupInclusiveAdd = {"subgroupInclusiveAdd", kSubgroup};
inline constexpr Builtin kSubgroupInclusiveMul = {"subgroupInclusiveMul", kSubgroup};
inline constexpr Builtin kSubgroupMax = {"subgroupMax", kSubgroup};
inline constexpr Builtin kSubgroupMin = {"subgroupMin", kSubgroup};
inline constexpr Builtin kSubgroupMul = {"subgroupMul", kSubgroup};
inline constexpr Builtin kSubgroupOr = {"subgroupOr", kSubgroup};
inline constexpr Builtin kSubgroupXor = {"subgroupXor", kSubgroup};
inline constexpr Builtin kSubgroupBallot = {"subgroupBallot", kSubgroup, kTotal};
inline constexpr Builtin kQuadBroadcast = {"quadBroadcast", kSubgroup, kConstantLane};
inline constexpr Builtin kSubgroupShuffle = {"subgroupShuffle", kSubgroup, kLane};
inline constexpr Builtin kSubgroupShuffleDown = {"subgroupShuffleDown", kSubgroup, kLane};
inline constexpr Builtin kSubgroupShuffleUp = {"subgroupShuffleUp", kSubgroup, kLane};
inline constexpr Builtin kSubgroupShuffleXor = {"subgroupShuffleXor", kSubgroup, kLane};

}  // namespace fn

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BUILTINS_H_
