#include "interface/texture_shape.h"

#include <algorithm>

#include "interface/slots.h"
#include "interface/usage.h"

namespace spv2wgsl::interface {
namespace {

using Format = spv::ImageFormat;
using wgsl::TextureDimension;

// What WebGPU's "Plain color formats" table allows as storage.
enum Support : uint8_t {
  kReadOrWrite = 0,
  kNeedsTier1 = 1,
  kBothWithTier2 = 2,
  kBoth = 4,
};

struct FormatRow {
  Format format;
  std::string_view name;
  uint8_t support;
};

constexpr FormatRow kFormats[] = {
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
    {Format::Max, "bgra8unorm", kReadOrWrite},
};

template <typename Key>
const FormatRow* FindFormat(Key FormatRow::*field, Key key) {
  const auto* row = std::find_if(std::begin(kFormats), std::end(kFormats),
                                 [&](const FormatRow& each) { return each.*field == key; });
  return row != std::end(kFormats) ? row : nullptr;
}

wgsl::TypeKind ChannelOf(std::string_view format) {
  if (format.ends_with("uint")) return wgsl::TypeKind::kU32;
  return format.ends_with("sint") ? wgsl::TypeKind::kI32 : wgsl::TypeKind::kF32;
}

// What the options say of an image that names no format.
std::string_view GivenFormat(const Options& options, Slot slot) {
  const ResourceOptions* own = OptionsFor(options, slot);
  return own != nullptr && !own->format.empty() ? own->format : options.storage_format;
}

// Null if a sampled texture will do.
const FormatRow* ChooseFormat(Environment& env, const ImageType& image, const wgsl::Type* sampled,
                              Uses use, Slot slot) {
  if (image.format != Format::Unknown) {
    const FormatRow* row = FindFormat(&FormatRow::format, image.format);
    if (row == nullptr) {
      env.Unsupported(Cat("the image format ", spirv::NameOf(image.format)),
                      "use a format with 32-bit channels");
    }
    return row;
  }
  if (const std::string_view name = GivenFormat(env.options, slot); !name.empty()) {
    const bool is_own = name.data() != env.options.storage_format.data();
    const FormatRow* row = FindFormat(&FormatRow::name, name);
    if (row != nullptr && (ChannelOf(name) == wgsl::TypeKind::kF32) == sampled->IsFloat())
      return row;
    if (row == nullptr || is_own) {
      env.Error("option",
                Cat("'", name, "' is not a storage format for texels of type ", sampled->name));
    }
  }
  if ((use & kWritten) == 0) return nullptr;
  const FormatRow* guess =
      std::find_if(std::begin(kFormats), std::end(kFormats),
                   [&](const FormatRow& row) { return ChannelOf(row.name) == sampled->kind; });
  env.Warning("storage-format",
              Cat("the storage image at set ", slot.group, ", binding ", slot.binding,
                  " has no format, so it is taken to be ", guess->name),
              Cat("name its format in the shader, or with --image-format ", slot.group, ":",
                  slot.binding, "=FORMAT"));
  return guess;
}

TextureDimension DimensionOf(Environment& env, const ImageType& image, Uses use) {
  const TextureDimension flat = image.arrayed ? TextureDimension::k2dArray : TextureDimension::k2d;
  switch (image.dim) {
    case spv::Dim::Dim1D:
      return image.arrayed || (use & kBeyond1d) != 0 ? flat : TextureDimension::k1d;
    case spv::Dim::Dim3D:
      if (image.arrayed || (use & kCompared) != 0) env.Invalid("a 3D image is arrayed or compared");
      return TextureDimension::k3d;
    case spv::Dim::Cube:
      if (image.storage) return TextureDimension::k2dArray;
      return image.arrayed ? TextureDimension::kCubeArray : TextureDimension::kCube;
    case spv::Dim::Dim2D:
    case spv::Dim::Buffer:
    case spv::Dim::SubpassData:
      return flat;
    default:
      env.Unsupported("a rectangle or tile image", "use a 2D image");
      return flat;
  }
}

}  // namespace

ImageType::ImageType(const spirv::Module& module, Id type) {
  const spirv::Instruction& image =
      module[module[type].op == spv::Op::OpTypeSampledImage ? module[type][0] : type];
  sampled_type = image[0];
  dim = static_cast<spv::Dim>(image[1]);
  depth = image[2] == 1;
  arrayed = image[3] != 0;
  multisampled = image[4] != 0;
  storage = image[5] == 2 && dim != spv::Dim::SubpassData;
  format = static_cast<Format>(image[6]);
}

wgsl::TextureShape TextureShapeOf(Environment& env, const ImageType& image, Uses use, Slot slot) {
  wgsl::Types& types = env.builder.types();
  const Numeric texel = NumericOf(env.module, image.sampled_type);
  wgsl::TextureShape shape;
  shape.sampled = types.F32();
  if (texel.IsInteger()) shape.sampled = texel.is_signed ? types.I32() : types.U32();
  if (texel.bits == 64) env.Unsupported("an image of 64-bit texels", "use two 32-bit channels");
  shape.dimension = DimensionOf(env, image, use);
  shape.multisampled = image.multisampled;
  if (image.multisampled && (image.storage || shape.dimension != TextureDimension::k2d)) {
    env.Unsupported(image.storage ? "a multisampled storage image" : "a multisampled array image",
                    "use one multisampled texture for each layer, and only read it");
  }
  // The declaration is only a hint, but it keeps a stage that merely measures the image in step
  // with one that compares it.
  shape.depth = (use & kCompared) != 0 ||
                (image.depth && (use & kRead) == 0 && !image.storage && texel.IsFloat() &&
                 (image.dim == spv::Dim::Dim2D || image.dim == spv::Dim::Cube));
  if (!image.storage) return shape;

  const FormatRow* format = ChooseFormat(env, image, shape.sampled, use, slot);
  if (format == nullptr) return shape;
  shape.format = format->name;
  shape.sampled = types.Scalar(ChannelOf(format->name));
  if ((use & kWritten) != 0)
    shape.access = (use & kRead) != 0 ? wgsl::Access::kReadWrite : wgsl::Access::kWrite;
  if (shape.access == wgsl::Access::kReadWrite &&
      (format->support & (kBoth | kBothWithTier2)) == 0) {
    env.Approximation(
        "storage-access",
        Cat("WebGPU does not let a shader both read and write an image of format ", format->name),
        "read one image and write another, or use a format with one 32-bit channel");
  }
  return shape;
}

bool CanReadAndWrite(const Environment& env, const ImageType& image, Slot slot) {
  const FormatRow* row = image.format != Format::Unknown
                             ? FindFormat(&FormatRow::format, image.format)
                             : FindFormat(&FormatRow::name, GivenFormat(env.options, slot));
  return row == nullptr || (row->support & (kBoth | kBothWithTier2)) != 0;
}

std::string_view RequiredFeature(const wgsl::TextureShape& shape) {
  const FormatRow* row = FindFormat(&FormatRow::name, shape.format);
  if (row == nullptr) return "";
  if (row->format == Format::Max) return "bgra8unorm-storage";
  if (shape.access == wgsl::Access::kReadWrite && (row->support & kBothWithTier2) != 0) {
    return "texture-formats-tier2";
  }
  return (row->support & kNeedsTier1) != 0 ? "texture-formats-tier1" : "";
}

}  // namespace spv2wgsl::interface
