// What a device or a browser may lack.
#ifndef SPV2WGSL_TARGET_FEATURES_H_
#define SPV2WGSL_TARGET_FEATURES_H_

#include <cstdint>
#include <string_view>

#include "spv2wgsl/options.h"

namespace spv2wgsl::target {

// A set of these is their bits together.
enum Extension : uint8_t {
  kF16 = 1,
  kSubgroups = 2,
  kClipDistances = 4,
  kDualSourceBlending = 8,
  kPrimitiveIndex = 16,
};

struct ExtensionInfo {
  Extension extension;
  std::string_view name;     // As `enable` and the options spell it.
  std::string_view feature;  // As `requestDevice` does.
  bool Extensions::*available;
};

inline constexpr ExtensionInfo kExtensions[] = {
    {kF16, "f16", "shader-f16", &Extensions::f16},
    {kSubgroups, "subgroups", "subgroups", &Extensions::subgroups},
    {kClipDistances, "clip_distances", "clip-distances", &Extensions::clip_distances},
    {kDualSourceBlending, "dual_source_blending", "dual-source-blending",
     &Extensions::dual_source_blending},
    {kPrimitiveIndex, "primitive_index", "primitive-index", &Extensions::primitive_index},
};

// WGSL, "Language Extensions".
inline constexpr std::string_view kReadWriteTextures = "readonly_and_readwrite_storage_textures";
inline constexpr std::string_view kPackedDotProduct = "packed_4x8_integer_dot_product";
inline constexpr std::string_view kImmediateAddressSpace = "immediate_address_space";
inline constexpr std::string_view kSubgroupIdentity = "subgroup_id";
inline constexpr std::string_view kTier1Formats = "texture_formats_tier1";

}  // namespace spv2wgsl::target

#endif  // SPV2WGSL_TARGET_FEATURES_H_
