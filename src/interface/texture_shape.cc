#include "interface/texture_shape.h"

#include <algorithm>

#include "interface/slots.h"
#include "interface/usage.h"
#include "spirv/views.h"
#include "target/formats.h"

namespace spv2wgsl::interface {
namespace {

using Format = spv::ImageFormat;
using target::TexelFormat;
using target::TextureDimension;

// What the options say of an image that names no format.
std::string_view GivenFormat(const Options& options, Slot slot) {
  const ResourceOptions* own = OptionsFor(options, slot);
  return own != nullptr && !own->format.empty() ? own->format : options.storage_format;
}

// Null if a sampled texture will do.
const TexelFormat* ChooseFormat(Environment& env, const ImageType& image,
                                const target::Type* sampled, Uses use, Slot slot) {
  if (image.format != Format::Unknown) {
    const TexelFormat* row = target::FindTexelFormat(image.format);
    if (row == nullptr) {
      env.Unsupported(Cat("the image format ", spirv::NameOf(image.format)),
                      "use a format with 32-bit channels");
    }
    return row;
  }
  if (const std::string_view name = GivenFormat(env.options, slot); !name.empty()) {
    const bool is_own = name.data() != env.options.storage_format.data();
    const TexelFormat* row = target::FindTexelFormat(name);
    if (row != nullptr && (row->Channel() == target::TypeKind::kF32) == sampled->IsFloat())
      return row;
    if (row == nullptr || is_own) {
      env.Error("option",
                Cat("'", name, "' is not a storage format for texels of type ", sampled->name));
    }
  }
  if ((use & kWritten) == 0) return nullptr;
  const TexelFormat* guess =
      &*std::ranges::find(target::TexelFormats(), sampled->kind, &TexelFormat::Channel);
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
  if (module[type].op == spv::Op::OpTypeSampledImage)
    type = As<spirv::TypeSampledImage>(module[type]).image;
  const auto image = As<spirv::TypeImage>(module[type]);
  sampled_type = image.sampled_type;
  dim = image.dim;
  depth = image.depth == 1;
  arrayed = image.arrayed;
  multisampled = image.multisampled;
  storage = image.sampled == 2 && dim != spv::Dim::SubpassData;
  format = image.format;
}

target::TextureShape TextureShapeOf(Environment& env, const ImageType& image, Uses use, Slot slot) {
  target::Types& types = env.types;
  const Numeric texel = NumericOf(env.module, image.sampled_type);
  target::TextureShape shape;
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

  const TexelFormat* format = ChooseFormat(env, image, shape.sampled, use, slot);
  if (format == nullptr) return shape;
  shape.format = format->name;
  shape.sampled = types.Scalar(format->Channel());
  if ((use & kWritten) != 0)
    shape.access = (use & kRead) != 0 ? target::Access::kReadWrite : target::Access::kWrite;
  if (shape.access == target::Access::kReadWrite && !format->CanReadAndWrite()) {
    env.Approximation(
        "storage-access",
        Cat("WebGPU does not let a shader both read and write an image of format ", format->name),
        "read one image and write another, or use a format with one 32-bit channel");
  }
  return shape;
}

bool CanReadAndWrite(const Environment& env, const ImageType& image, Slot slot) {
  const TexelFormat* row = image.format != Format::Unknown
                               ? target::FindTexelFormat(image.format)
                               : target::FindTexelFormat(GivenFormat(env.options, slot));
  return row == nullptr || row->CanReadAndWrite();
}

}  // namespace spv2wgsl::interface
