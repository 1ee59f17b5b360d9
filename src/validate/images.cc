// The relation of an image instruction's operands to its image.
#include "spirv/types.h"
#include "validate/relations.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;
using spv::Dim;
using Mask = spv::ImageOperandsMask;

struct Image {
  Image(const Module& module, Id id) {
    if (module[id].op == OpTypeSampledImage) id = As<spirv::TypeSampledImage>(module[id]).image;
    const auto type = As<spirv::TypeImage>(module[id]);
    texel = ShapeOf(module, type.sampled_type).scalar;
    dim = type.dim;
    layers = type.arrayed ? 1 : 0;
    multisampled = type.multisampled;
    storage = type.sampled == 2;
    if (dim == Dim::Dim1D || dim == Dim::Buffer) axes = 1;
    if (dim == Dim::Dim3D || dim == Dim::Cube) axes = 3;
  }

  bool HasLevels() const {
    return !multisampled && !storage &&
           (dim == Dim::Dim1D || dim == Dim::Dim2D || dim == Dim::Dim3D || dim == Dim::Cube);
  }

  spv::Op texel;
  Dim dim;
  uint32_t axes = 2;
  uint32_t layers;
  bool multisampled;
  bool storage;
};

bool FitsOptional(const Module& module, const spirv::ImageAccess& access, const Image& image,
                  spv::Op level) {
  // Each is true of an operand that is absent.
  const auto is = [&](Mask bit, spv::Op kind, uint32_t count, uint32_t which = 0) {
    return !access.Has(bit) || ShapeOfValue(module, access.Operand(bit, which)).Of(kind, count);
  };
  const auto is_offset = [&](Mask bit) {
    return !access.Has(bit) || (is(bit, OpTypeInt, image.axes) && image.dim != Dim::Cube);
  };
  const auto is_four_offsets = [&](Mask bit) {
    if (!access.Has(bit)) return true;
    const auto type = As<spirv::TypeArray>(module.TypeOf(access.Operand(bit)));
    return type.inst.op == OpTypeArray && ConstantWord(module, type.length) == 4 &&
           ShapeOf(module, type.element).Of(OpTypeInt, 2) && image.dim == Dim::Dim2D;
  };
  return is(Mask::Bias, OpTypeFloat, 1) && is(Mask::Lod, level, 1) &&
         is(Mask::Grad, OpTypeFloat, image.axes) && is(Mask::Grad, OpTypeFloat, image.axes, 1) &&
         is_offset(Mask::ConstOffset) && is_offset(Mask::Offset) &&
         is_four_offsets(Mask::ConstOffsets) && is_four_offsets(Mask::Offsets) &&
         is(Mask::Sample, OpTypeInt, 1) && access.Has(Mask::Sample) == image.multisampled &&
         is(Mask::MinLod, OpTypeFloat, 1);
}

bool FitsSample(const Module& module, const Instruction& inst, const Image& image) {
  const auto access = As<spirv::ImageAccess>(inst);
  const bool gathers = spirv::IsGather(inst.op);
  const bool compares = spirv::IsComparisonSample(inst.op);
  const uint32_t divisors = spirv::IsProjective(inst.op) ? 1 : 0;
  return image.HasLevels() && (!compares || image.dim != Dim::Dim3D) &&
         (!gathers || image.dim == Dim::Dim2D || image.dim == Dim::Cube) &&
         ShapeOfValue(module, access.coordinate).rows >= image.axes + image.layers + divisors &&
         ShapeOf(module, inst.type).Of(image.texel, compares && !gathers ? 1 : 4) &&
         FitsOptional(module, access, image, OpTypeFloat);
}

bool FitsTexelAccess(const Module& module, const Instruction& inst, const Image& image) {
  const auto access = As<spirv::ImageAccess>(inst);
  const bool writes = inst.op == OpImageWrite;
  const uint32_t coordinates = image.axes + (image.dim == Dim::Cube ? 0 : image.layers);
  return (inst.op == OpImageFetch ? !image.storage && image.dim != Dim::Cube : image.storage) &&
         !(writes && image.dim == Dim::SubpassData) &&
         ShapeOfValue(module, access.coordinate).rows >= coordinates &&
         ShapeOf(module, writes ? module[access.texel].type : inst.type).Of(image.texel) &&
         FitsOptional(module, access, image, OpTypeInt);
}

}  // namespace

bool FitsImage(const Module& module, const Instruction& inst) {
  const Id type = module[As<spirv::Unary>(inst).operand].type;
  if (inst.op == OpSampledImage || inst.op == OpImage) {
    // The two may disagree on whether the image holds depth.
    const Image given(module, type);
    const Image made(module, inst.type);
    return given.texel == made.texel && given.dim == made.dim && given.layers == made.layers &&
           given.multisampled == made.multisampled && given.storage == made.storage;
  }
  const Image image(module, type);
  // A Kernel's images have other rules, and are refused anyway.
  if (image.texel == OpNop) return true;
  const uint32_t sizes = (image.dim == Dim::Cube ? 2 : image.axes) + image.layers;
  switch (inst.op) {
    case OpImageFetch:
    case OpImageRead:
    case OpImageWrite:
      return FitsTexelAccess(module, inst, image);
    case OpImageQuerySizeLod:
      return image.HasLevels() && ShapeOf(module, inst.type).rows == sizes;
    case OpImageQuerySize:
      return ShapeOf(module, inst.type).rows == sizes;
    case OpImageQueryLod:
      return image.HasLevels() &&
             ShapeOfValue(module, As<spirv::ImageQuery>(inst).coordinate).rows >= image.axes;
    case OpImageQueryLevels:
      return image.HasLevels();
    case OpImageQuerySamples:
      return image.multisampled;
    default:
      return FitsSample(module, inst, image);
  }
}

}  // namespace spv2wgsl::validate
