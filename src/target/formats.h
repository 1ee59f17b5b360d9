// The formats of storage textures: WGSL's "Texel Formats", and what WebGPU allows of each.
#ifndef SPV2WGSL_TARGET_FORMATS_H_
#define SPV2WGSL_TARGET_FORMATS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/unified1/spirv.hpp11"
#include "target/types.h"

namespace spv2wgsl::target {

struct TexelFormat {
  // From WebGPU's table "Plain color formats".
  enum Support : uint8_t {
    kReadOrWrite = 0,
    kNeedsTier1 = 1,
    kBothWithTier2 = 2,
    kBoth = 4,
    kNeedsBgra = 8,
  };

  spv::ImageFormat spirv;  // Max if SPIR-V has no name for it.
  std::string_view name;
  uint8_t support;

  // What a shader reads and writes: i32, u32 or f32.
  TypeKind Channel() const;
  bool CanReadAndWrite() const { return (support & (kBoth | kBothWithTier2)) != 0; }
  // The feature of the device that this access needs, or "".
  std::string_view FeatureFor(Access access) const;
};

// The widest of each channel type comes first.
std::span<const TexelFormat> TexelFormats();

// Each gives null if there is none.
const TexelFormat* FindTexelFormat(std::string_view name);
const TexelFormat* FindTexelFormat(spv::ImageFormat format);

}  // namespace spv2wgsl::target

#endif  // SPV2WGSL_TARGET_FORMATS_H_
