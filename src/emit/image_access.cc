// Image instructions that need no sampler: fetches, reads, writes and queries.
#include "emit/image.h"
#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using W = wgsl::Op;

// The texture, the integer coordinates, and the layer if there is one.
ExprList Address(Body& body, const Image& image, Id coordinate_id, Id offset_id) {
  wgsl::Builder& builder = body.builder;
  const Expr* given = body.Get(coordinate_id);
  const TypeKind scalar = given->type->Scalar()->kind;
  const Type* pair = body.types.Vector(scalar, 2);
  const uint32_t count = image.Coordinates();
  const Expr* coordinates = builder.Slice(given, 0, count);
  if (offset_id != 0)
    coordinates = builder.Binary(W::kAdd, coordinates,
                                 builder.Convert(scalar, body.Integer(offset_id, true)));
  if (image.type.dim == spv::Dim::SubpassData) {
    // Vulkan allows no coordinate but (0, 0) here.
    coordinates = builder.Convert(TypeKind::kI32,
                                  builder.Slice(body.ImplicitValue(Implicit::kPosition), 0, 2));
  } else if (image.type.dim == spv::Dim::Buffer) {
    const Expr* width =
        body.Let(builder.Convert(scalar, builder.Extract(SizeOf(body, image, nullptr), 0)));
    coordinates = builder.Construct(pair, {builder.Binary(W::kRemainder, coordinates, width),
                                           builder.Binary(W::kDivide, coordinates, width)});
  } else if (image.IsWidened()) {
    coordinates = builder.Construct(pair, {coordinates, builder.Zero(pair->element)});
  }
  ExprList args = {image.texture, coordinates};
  if (image.shape.dimension == target::TextureDimension::k2dArray)
    args.push_back(builder.Extract(given, count));
  return args;
}

void Read(Body& body, const Instruction& inst, const Image& image) {
  const auto access = As<spirv::ImageAccess>(inst);
  const ImageOperands operands(access);
  ExprList args = Address(body, image, access.coordinate, operands.offset);
  if (image.shape.format.empty()) {
    const Id last = image.shape.multisampled ? operands.sample : operands.lod;
    args.push_back(last != 0 ? body.Get(last) : body.builder.I32(0));
  }
  DefineTexel(body, inst, body.builder.Builtin(fn::kTextureLoad, TexelType(body, image), args));
}

void Write(Body& body, const Instruction& inst, const Image& image) {
  wgsl::Builder& builder = body.builder;
  const auto access = As<spirv::ImageAccess>(inst);
  ExprList args = Address(body, image, access.coordinate, ImageOperands(access).offset);
  const Expr* texel = builder.Convert(image.shape.sampled->kind, body.Get(access.texel));
  ExprList channels = {texel};
  channels.resize(5 - texel->type->Width(), builder.Zero(image.shape.sampled));
  args.push_back(builder.Construct(TexelType(body, image), channels));
  body.Add(wgsl::StmtKind::kEvaluate, builder.Builtin(fn::kTextureStore, nullptr, args));
}

const Expr* QuerySize(Body& body, const Instruction& inst, const Image& image) {
  wgsl::Builder& builder = body.builder;
  const Expr* size = SizeOf(
      body, image,
      inst.op == Op::OpImageQuerySizeLod ? body.Get(As<spirv::ImageQuery>(inst).level) : nullptr);
  if (image.type.dim == spv::Dim::Buffer) {
    if (const auto length = image.resource->plan->Length()) return builder.U32(*length);
    body.env.Approximation(
        "texel-buffer-size",
        "the size of a texel buffer is that of its texture, with any padding in the last row",
        Cat("give the number of texels with --length ", image.resource->plan->SlotName(), "=N"));
    size = body.Let(size);
    return builder.Binary(W::kMultiply, builder.Extract(size, 0), builder.Extract(size, 1));
  }
  if (image.IsWidened()) size = builder.Extract(size, 0);
  if (!image.type.arrayed) return size;
  const Expr* layers = builder.Builtin(fn::kTextureNumLayers, body.types.U32(), {image.texture});
  if (image.type.dim == spv::Dim::Cube && image.type.storage)
    layers = builder.Binary(W::kDivide, layers, builder.U32(6));
  return builder.Construct(body.types.Vector(TypeKind::kU32, size->type->Width() + 1),
                           {size, layers});
}

}  // namespace

void EmitImageAccess(Body& body, const Instruction& inst) {
  const Id operand = As<spirv::Unary>(inst).operand;
  if (inst.op == Op::OpImage || inst.op == Op::OpSampledImage) {
    body.DefinePointer(inst.id, body.PointerOf(operand));
    if (inst.op == Op::OpSampledImage)
      body.ValueOf(inst.id).sampler = &body.PointerOf(As<spirv::SampledImage>(inst).sampler);
    return;
  }
  const std::optional<Image> image = ImageOf(body, operand);
  if (!image) return;
  switch (inst.op) {
    case Op::OpImageFetch:
    case Op::OpImageRead:
      return Read(body, inst, *image);
    case Op::OpImageWrite:
      return Write(body, inst, *image);
    case Op::OpImageQueryLevels:
    case Op::OpImageQuerySamples:
      return body.DefineInteger(
          inst, body.builder.Builtin(inst.op == Op::OpImageQueryLevels ? fn::kTextureNumLevels
                                                                       : fn::kTextureNumSamples,
                                     body.types.U32(), {image->texture}));
    default:
      return body.DefineInteger(inst, QuerySize(body, inst, *image));
  }
}

}  // namespace spv2wgsl::emit
