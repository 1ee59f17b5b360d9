// The relation of an image instruction's operands to its image.
#include "validate/relations.h"
#include "validate/vocabulary.h"

namespace spv2wgsl::validate {
namespace {

using enum spv::Op;
using spv::Dim;
using Mask = spv::ImageOperandsMask;

struct Image {
  Image(const Module& module, Id id) {
    const Instruction& type = module[module[id].op == OpTypeSampledImage ? module[id][0] : id];
    texel = ShapeOf(module, type[0]).scalar;
    dim = static_cast<Dim>(type[1]);
    layers = type[3] != 0 ? 1 : 0;
    multisampled = type[4] != 0;
    storage = type[5] == 2;
    if (dim == Dim::Dim1D || dim == Dim::Buffer) axes = 1;
    if (dim == Dim::Dim3D || dim == Dim::Cube) axes = 3;
  }

  bool HasLevels() const { return dim <= Dim::Cube && !multisampled && !storage; }

  spv::Op texel;
  Dim dim;
  uint32_t axes = 2;
  uint32_t layers;
  bool multisampled;
  bool storage;
};

// `at` is the position of the mask.
bool FitsOptional(const Module& module, const Instruction& inst, uint32_t at, const Image& image,
                  spv::Op level) {
  const uint32_t mask = inst[at++];
  const auto has = [&](Mask bit) { return (mask & static_cast<uint32_t>(bit)) != 0; };
  const auto next = [&](spv::Op kind, uint32_t count) {
    return ShapeOfValue(module, inst[at++]).Of(kind, count);
  };
  const auto next_offsets = [&] {
    const Instruction& type = module.TypeOf(inst[at++]);
    return type.op == OpTypeArray && module[type[1]][0] == 4 &&
           ShapeOf(module, type[0]).Of(OpTypeInt, 2) && image.dim == Dim::Dim2D;
  };
  const auto next_gradients = [&] {
    const bool along_x = next(OpTypeFloat, image.axes);
    const bool along_y = next(OpTypeFloat, image.axes);
    return along_x && along_y;
  };
  const auto next_offset = [&] { return next(OpTypeInt, image.axes) && image.dim != Dim::Cube; };
  return (!has(Mask::Bias) || next(OpTypeFloat, 1)) && (!has(Mask::Lod) || next(level, 1)) &&
         (!has(Mask::Grad) || next_gradients()) && (!has(Mask::ConstOffset) || next_offset()) &&
         (!has(Mask::Offset) || next_offset()) && (!has(Mask::ConstOffsets) || next_offsets()) &&
         (!has(Mask::Sample) || next(OpTypeInt, 1)) && has(Mask::Sample) == image.multisampled &&
         (!has(Mask::MinLod) || next(OpTypeFloat, 1)) && (!has(Mask::Offsets) || next_offsets());
}

bool FitsSample(const Module& module, const Instruction& inst, const Image& image) {
  const bool gathers = spirv::IsGather(inst.op);
  const bool compares = spirv::IsComparisonSample(inst.op);
  const uint32_t divisors = spirv::IsProjective(inst.op) ? 1 : 0;
  return image.HasLevels() && (!compares || image.dim != Dim::Dim3D) &&
         (!gathers || image.dim == Dim::Dim2D || image.dim == Dim::Cube) &&
         ShapeOfValue(module, inst[1]).rows >= image.axes + image.layers + divisors &&
         ShapeOf(module, inst.type).Of(image.texel, compares && !gathers ? 1 : 4) &&
         FitsOptional(module, inst, compares || gathers ? 3 : 2, image, OpTypeFloat);
}

bool FitsTexelAccess(const Module& module, const Instruction& inst, const Image& image) {
  const bool writes = inst.op == OpImageWrite;
  const uint32_t coordinates = image.axes + (image.dim == Dim::Cube ? 0 : image.layers);
  return (inst.op == OpImageFetch ? !image.storage && image.dim != Dim::Cube : image.storage) &&
         !(writes && image.dim == Dim::SubpassData) &&
         ShapeOfValue(module, inst[1]).rows >= coordinates &&
         ShapeOf(module, writes ? module[inst[2]].type : inst.type).Of(image.texel) &&
         FitsOptional(module, inst, writes ? 3 : 2, image, OpTypeInt);
}

}  // namespace

bool FitsImage(const Module& module, const Instruction& inst) {
  const Id type = module[inst[0]].type;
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
      return image.HasLevels() && ShapeOfValue(module, inst[1]).rows >= image.axes;
    case OpImageQueryLevels:
      return image.HasLevels();
    case OpImageQuerySamples:
      return image.multisampled;
    default:
      return FitsSample(module, inst, image);
  }
}

}  // namespace spv2wgsl::validate
