#include "target/formats.h"

#include <algorithm>

namespace spv2wgsl::target {
namespace {

using Format = spv::ImageFormat;
using enum TexelFormat::Support;

constexpr TexelFormat kFormats[] = {
    {Format::Rgba32f, "rgba32float", kBothWithTier2},
    {Format::Rgba32i, "rgba32sint", kBothWithTier2},
    {Format::Rgba32ui, "rgba32uint", kBothWithTier2},
    {Format::Rgba16f, "rgba16float", kBothWithTier2},
    {Format::Rgba16i, "rgba16sint", kBothWithTier2},
    {Format::Rgba16ui, "rgba16uint", kBothWithTier2},
    {Format::Rgba16, "rgba16unorm", kNeedsTier1},
    {Format::Rgba16Snorm, "rgba16snorm", kNeedsTier1},
    {Format::Rgba8, "rgba8unorm", kBothWithTier2},
    {Format::Rgba8Snorm, "rgba8snorm", kReadOrWrite},
    {Format::Rgba8i, "rgba8sint", kBothWithTier2},
    {Format::Rgba8ui, "rgba8uint", kBothWithTier2},
    {Format::Rg32f, "rg32float", kReadOrWrite},
    {Format::Rg32i, "rg32sint", kReadOrWrite},
    {Format::Rg32ui, "rg32uint", kReadOrWrite},
    {Format::Rg16f, "rg16float", kNeedsTier1},
    {Format::Rg16i, "rg16sint", kNeedsTier1},
    {Format::Rg16ui, "rg16uint", kNeedsTier1},
    {Format::Rg16, "rg16unorm", kNeedsTier1},
    {Format::Rg16Snorm, "rg16snorm", kNeedsTier1},
    {Format::Rg8, "rg8unorm", kNeedsTier1},
    {Format::Rg8Snorm, "rg8snorm", kNeedsTier1},
    {Format::Rg8i, "rg8sint", kNeedsTier1},
    {Format::Rg8ui, "rg8uint", kNeedsTier1},
    {Format::R32f, "r32float", kBoth},
    {Format::R32i, "r32sint", kBoth},
    {Format::R32ui, "r32uint", kBoth},
    {Format::R16f, "r16float", kNeedsTier1 | kBothWithTier2},
    {Format::R16i, "r16sint", kNeedsTier1 | kBothWithTier2},
    {Format::R16ui, "r16uint", kNeedsTier1 | kBothWithTier2},
    {Format::R16, "r16unorm", kNeedsTier1},
    {Format::R16Snorm, "r16snorm", kNeedsTier1},
    {Format::R8, "r8unorm", kNeedsTier1 | kBothWithTier2},
    {Format::R8Snorm, "r8snorm", kNeedsTier1},
    {Format::R8i, "r8sint", kNeedsTier1 | kBothWithTier2},
    {Format::R8ui, "r8uint", kNeedsTier1 | kBothWithTier2},
    {Format::Rgb10A2, "rgb10a2unorm", kNeedsTier1},
    {Format::Rgb10a2ui, "rgb10a2uint", kNeedsTier1},
    {Format::R11fG11fB10f, "rg11b10ufloat", kNeedsTier1},
    {Format::Max, "bgra8unorm", kNeedsBgra},
};

template <typename Key>
const TexelFormat* Find(Key TexelFormat::*field, Key key) {
  const TexelFormat* found = std::ranges::find(kFormats, key, field);
  return found != std::end(kFormats) ? found : nullptr;
}

}  // namespace

TypeKind TexelFormat::Channel() const {
  if (name.ends_with("uint")) return TypeKind::kU32;
  return name.ends_with("sint") ? TypeKind::kI32 : TypeKind::kF32;
}

std::string_view TexelFormat::FeatureFor(Access access) const {
  if ((support & kNeedsBgra) != 0) return "bgra8unorm-storage";
  if (access == Access::kReadWrite && (support & kBothWithTier2) != 0)
    return "texture-formats-tier2";
  return (support & kNeedsTier1) != 0 ? "texture-formats-tier1" : "";
}

std::span<const TexelFormat> TexelFormats() { return kFormats; }

const TexelFormat* FindTexelFormat(std::string_view name) { return Find(&TexelFormat::name, name); }

const TexelFormat* FindTexelFormat(Format format) { return Find(&TexelFormat::spirv, format); }

}  // namespace spv2wgsl::target
