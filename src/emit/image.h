// What the image instructions share: the texture, the optional operands, and the texel.
#ifndef SPV2WGSL_EMIT_IMAGE_H_
#define SPV2WGSL_EMIT_IMAGE_H_

#include <cstdint>
#include <optional>

#include "emit/body.h"
#include "interface/texture_shape.h"

namespace spv2wgsl::emit {

struct Image {
  interface::ImageType type;
  target::TextureShape shape;
  const Expr* texture;
  const Resource* resource;

  // The coordinates that SPIR-V gives before the layer.
  uint32_t Coordinates() const;
  // Whether a one-dimensional image is held in a 2D texture.
  bool IsWidened() const {
    return type.dim == spv::Dim::Dim1D && shape.dimension != target::TextureDimension::k1d;
  }
};

// Nothing if an error has been reported.
std::optional<Image> ImageOf(Body& body, Id id);
const Descriptor* DescriptorOf(Body& body, const Pointer* pointer);

// The optional operands of an `ImageAccess`, or 0 where absent.
struct ImageOperands {
  ImageOperands() = default;
  explicit ImageOperands(const spirv::ImageAccess& access);

  Id bias = 0;
  Id lod = 0;
  Id dx = 0;
  Id dy = 0;
  Id offset = 0;   // Constant or not.
  Id offsets = 0;  // Likewise.
  Id sample = 0;
  Id min_lod = 0;
};

// `textureDimensions`; `level` may be null.
const Expr* SizeOf(Body& body, const Image& image, const Expr* level);

// The type of what WGSL reads from `image`.
const Type* TexelType(Body& body, const Image& image);

// Defines the result from what WGSL read, which is one float for a depth texture.
void DefineTexel(Body& body, const Instruction& inst, const Expr* texel);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_IMAGE_H_
