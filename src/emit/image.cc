#include "emit/image.h"

#include "emit/descriptors.h"
#include "emit/integer_widths.h"

namespace spv2wgsl::emit {

uint32_t Image::Coordinates() const {
  if (type.dim == spv::Dim::Dim1D || type.dim == spv::Dim::Buffer) return 1;
  return type.dim == spv::Dim::Dim3D || (type.dim == spv::Dim::Cube && !type.storage) ? 3 : 2;
}

const Descriptor* DescriptorOf(Body& body, const Pointer* pointer) {
  if (pointer == nullptr || pointer->resource == nullptr) return nullptr;
  return ChooseDescriptor(body, *pointer).descriptor;
}

std::optional<Image> ImageOf(Body& body, Id id) {
  const Pointer& pointer = body.PointerOf(id);
  const Descriptor* descriptor = DescriptorOf(body, &pointer);
  if (descriptor == nullptr || descriptor->main == nullptr ||
      pointer.resource->plan->kind != interface::BindingKind::kTexture) {
    if (!body.env.diagnostics.failed()) body.env.Invalid("an operand is not an image");
    return std::nullopt;
  }
  return Image{{body.module, pointer.resource->plan->type},
               pointer.resource->plan->shape,
               descriptor->main,
               pointer.resource};
}

ImageOperands::ImageOperands(const spirv::ImageAccess& access) {
  using enum spv::ImageOperandsMask;
  if (access.mask == 0) return;
  bias = access.Operand(Bias);
  lod = access.Operand(Lod);
  dx = access.Operand(Grad);
  dy = access.Operand(Grad, 1);
  offset = access.Operand(access.Has(Offset) ? Offset : ConstOffset);
  offsets = access.Operand(access.Has(Offsets) ? Offsets : ConstOffsets);
  sample = access.Operand(Sample);
  min_lod = access.Operand(MinLod);
}

const Expr* SizeOf(Body& body, const Image& image, const Expr* level) {
  uint32_t count = image.shape.dimension == target::TextureDimension::k1d ? 1 : 2;
  if (image.shape.dimension == target::TextureDimension::k3d) count = 3;
  ExprList args = {image.texture};
  if (level != nullptr && !(level->Is(wgsl::ExprKind::kLiteral) && level->bits == 0))
    args.push_back(level);
  return body.builder.Builtin(fn::kTextureDimensions, body.types.Vector(TypeKind::kU32, count),
                              args);
}

const Type* TexelType(Body& body, const Image& image) {
  return image.shape.depth ? body.types.F32() : body.types.Vector(image.shape.sampled->kind, 4);
}

void DefineTexel(Body& body, const Instruction& inst, const Expr* texel) {
  wgsl::Builder& builder = body.builder;
  const Type* type = body.TypeOf(inst.type);
  if (texel->type->IsScalar() && !type->IsScalar()) {
    const Expr* zero = builder.Zero(texel->type);
    texel = builder.Construct(body.types.Vector(TypeKind::kF32, 4),
                              {body.Let(texel), zero, zero, builder.Float(texel->type, 1)});
  }
  if (type->Width() < texel->type->Width())
    texel = builder.Slice(body.Let(texel), 0, type->Width());
  body.Define(inst, Fit(builder, builder.Convert(type->Scalar()->kind, texel),
                        body.NumericOfType(inst.type)));
}

}  // namespace spv2wgsl::emit
