// The WGSL texture that stands for a SPIR-V image, given how the image is used.
//
//   1D that is sampled, or has layers or levels   ->  2D, one texel high
//   texel buffer                                  ->  2D, row after row
//   input attachment                              ->  2D, read at the fragment's position
//   storage cube                                  ->  2D array
//   formatless storage image, only read           ->  sampled texture, which takes any format
#ifndef SPV2WGSL_INTERFACE_TEXTURE_SHAPE_H_
#define SPV2WGSL_INTERFACE_TEXTURE_SHAPE_H_

#include <cstdint>
#include <string_view>

#include "interface/environment.h"
#include "interface/usage.h"

namespace spv2wgsl::interface {

// The operands of an OpTypeImage.
struct ImageType {
  // `type` may also be an OpTypeSampledImage.
  ImageType(const spirv::Module& module, Id type);

  Id sampled_type;
  spv::Dim dim;
  bool depth;
  bool arrayed;
  bool multisampled;
  bool storage;
  spv::ImageFormat format;
};

// `use` holds `Use` flags, and `slot` is where the module binds the image.
target::TextureShape TextureShapeOf(Environment& env, const ImageType& image, Uses use, Slot slot);

// Whether any device lets one declaration both read and write the storage image.
bool CanReadAndWrite(const Environment& env, const ImageType& image, Slot slot);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_TEXTURE_SHAPE_H_
