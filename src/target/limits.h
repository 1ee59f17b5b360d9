// How much WebGPU, and the compilers of WGSL, take.
#ifndef SPV2WGSL_TARGET_LIMITS_H_
#define SPV2WGSL_TARGET_LIMITS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/round_up.h"

namespace spv2wgsl::target {

// WebGPU, "Limits": what every device has, and some can raise. A core device raises the storage
// limits of the vertex and fragment stages with those for every stage, so they need no rows.
struct Limit {
  std::string_view name;
  uint32_t by_default;
};

inline constexpr Limit kBindGroups = {"maxBindGroups", 4};
inline constexpr Limit kGroupsPlusVertexBuffers = {"maxBindGroupsPlusVertexBuffers", 24};
inline constexpr Limit kBindingsPerGroup = {"maxBindingsPerBindGroup", 1000};
inline constexpr Limit kImmediateSize = {"maxImmediateSize", 64};
inline constexpr Limit kSampledTextures = {"maxSampledTexturesPerShaderStage", 16};
inline constexpr Limit kSamplers = {"maxSamplersPerShaderStage", 16};
inline constexpr Limit kStorageBuffers = {"maxStorageBuffersPerShaderStage", 8};
inline constexpr Limit kStorageTextures = {"maxStorageTexturesPerShaderStage", 4};
inline constexpr Limit kUniformBuffers = {"maxUniformBuffersPerShaderStage", 12};
inline constexpr Limit kUniformSize = {"maxUniformBufferBindingSize", 64 << 10};
inline constexpr Limit kStorageSize = {"maxStorageBufferBindingSize", 128 << 20};
inline constexpr Limit kBufferSize = {"maxBufferSize", 256 << 20};
inline constexpr Limit kVertexAttributes = {"maxVertexAttributes", 16};
inline constexpr Limit kInterStageVariables = {"maxInterStageShaderVariables", 16};
inline constexpr Limit kColorAttachments = {"maxColorAttachments", 8};
inline constexpr Limit kWorkgroupStorage = {"maxComputeWorkgroupStorageSize", 16384};
inline constexpr Limit kInvocations = {"maxComputeInvocationsPerWorkgroup", 256};
inline constexpr Limit kWorkgroupSize[] = {{"maxComputeWorkgroupSizeX", 256},
                                           {"maxComputeWorkgroupSizeY", 256},
                                           {"maxComputeWorkgroupSizeZ", 64}};

// What a workgroup variable of this size counts against `kWorkgroupStorage`.
constexpr uint64_t WorkgroupStorageOf(uint64_t bytes) { return RoundUp(bytes, 16); }

// What no device goes past.
inline constexpr uint32_t kMaxInvocations = 1024;
inline constexpr uint32_t kMaxLocations = 256;
inline constexpr uint32_t kMaxUniformBytes = 512 << 10;
inline constexpr uint32_t kMaxSubgroupSize = 128;
inline constexpr uint32_t kMultisampleCount = 4;  // The only one but 1.

// WGSL's.
inline constexpr size_t kMaxParameters = 255;
inline constexpr uint32_t kMaxOverrideId = 65535;
inline constexpr uint32_t kMaxSlotNumber = INT32_MAX;  // Of a group or a binding.
inline constexpr uint32_t kMaxClipDistances = 8;
inline constexpr int32_t kMinTexelOffset = -8;
inline constexpr int32_t kMaxTexelOffset = 7;
inline constexpr float kLargestHalf = 65504;
inline constexpr uint32_t kMaxNesting = 127;

// Dawn's.
inline constexpr uint32_t kMaxArrayElements = 65535;  // Outside storage buffers.
inline constexpr uint32_t kMaxConstructorParts = 32767;

// naga's.
inline constexpr uint64_t kMaxTypeBytes = INT32_MAX;
inline constexpr uint32_t kMaxWorkgroupSide = 16384;

}  // namespace spv2wgsl::target

#endif  // SPV2WGSL_TARGET_LIMITS_H_
