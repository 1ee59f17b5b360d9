// Samples, gathers and the query of a level of detail.
//
// Where WGSL has no overload for a combination of operands, the level is computed from gradients as
// Vulkan's "Scale Factor Operation" does for an isotropic sampler, and an offset is added to the
// coordinates.
#include "emit/fragment.h"
#include "emit/image.h"
#include "emit/instructions.h"

namespace spv2wgsl::emit {
namespace {

using spv::Op;
using W = wgsl::Op;

bool IsZero(Body& body, Id id) {
  const Expr* value = body.Get(id);
  for (uint32_t i = 0; i < value->type->Width(); ++i) {
    const Expr* part = body.builder.Extract(value, i);
    if (!part->Is(wgsl::ExprKind::kLiteral) || (part->bits << 1) != 0) return false;
  }
  return true;
}

class Sampling {
 public:
  Sampling(Body& body, const Instruction& inst, const Image& image)
      : body_(body),
        builder_(body.builder),
        inst_(inst),
        image_(image),
        gathers_(inst.op == Op::OpImageGather || inst.op == Op::OpImageDrefGather),
        compares_(interface::IsComparison(inst.op)),
        operands_(inst, compares_ || gathers_ ? 3 : 2) {
    const Expr* given = Float(inst[1]);
    const uint32_t count = image.Coordinates();
    coordinates_ = builder_.Slice(given, 0, count);
    if (compares_) reference_ = Float(inst[2]);
    if (inst.op >= Op::OpImageSampleProjImplicitLod &&
        inst.op <= Op::OpImageSampleProjDrefExplicitLod) {
      const Expr* divisor = builder_.Extract(given, count);
      coordinates_ = builder_.Binary(W::kDivide, coordinates_, divisor);
      if (compares_) reference_ = builder_.Binary(W::kDivide, reference_, divisor);
    }
    coordinates_ = body_.Let(Widen(coordinates_, 0.5F));
    if (image.type.arrayed && inst.op != Op::OpImageQueryLod)
      layer_ = Nearest(builder_.Extract(given, count));
  }

  const Expr* Emit() {
    if (inst_.op == Op::OpImageQueryLod) return QueryLod();
    const interface::Descriptor* descriptor = DescriptorOf(body_, body_.ValueOf(inst_[0]).sampler);
    if (descriptor != nullptr)
      sampler_ = compares_ ? descriptor->comparison_sampler : descriptor->sampler;
    if (sampler_ == nullptr) {
      if (!body_.env.diagnostics.failed()) body_.env.Invalid("an operand is not a sampled image");
      return builder_.Zero(body_.TypeOf(inst_.type));
    }
    if (image_.shape.depth && !compares_) {
      body_.env.Warning(
          "depth-filtering",
          "a texture that is also compared is a depth texture, which WebGPU does not filter",
          "bind a non-filtering sampler, or declare a second texture for the plain samples");
    }
    if (gathers_) return Gather();
    if (image_.shape.sampled->IsInteger()) return SampleIntegers();
    return compares_ ? Compare() : Sample();
  }

 private:
  const Expr* Float(Id id) { return builder_.Convert(TypeKind::kF32, body_.Get(id)); }

  const Expr* Builtin(const char* name, wgsl::Args args) {
    return builder_.Builtin(name, args[0]->type, args);
  }

  // A layer or level given as a float.
  const Expr* Nearest(const Expr* value) {
    const Expr* source = wgsl::LookThrough(value);
    if (source->Is(wgsl::ExprKind::kConstruct) && source->args.size() == 1 &&
        source->args[0]->type->IsInteger()) {
      return source->args[0];
    }
    if (value->Is(wgsl::ExprKind::kLiteral) && value->bits == 0) return builder_.I32(0);
    return body_.Let(builder_.Convert(TypeKind::kI32, Builtin("round", {value})));
  }

  const Expr* Widen(const Expr* value, float y) {
    if (!image_.IsWidened()) return value;
    const Type* scalar = value->type;
    return builder_.Construct(body_.types.Vector(scalar->kind, 2),
                              {value, y == 0 ? builder_.Zero(scalar) : builder_.Float(scalar, y)});
  }

  const Expr* Size(const Expr* level = nullptr) {
    return builder_.Convert(TypeKind::kF32, SizeOf(body_, image_, level));
  }

  const Expr* Offset() {
    return operands_.offset != 0 ? Widen(body_.Integer(operands_.offset, true), 0) : nullptr;
  }

  // WGSL takes only constant offsets from -8 to 7.
  bool Fits(const Expr* offset) {
    for (uint32_t i = 0; i < offset->type->Width(); ++i) {
      const Expr* part = wgsl::LookThrough(builder_.Extract(offset, i));
      if (!part->Is(wgsl::ExprKind::kLiteral) || part->bits + 8 > 15) return false;
    }
    return offset->IsConstant();
  }

  // `name(first, texture, sampler, coordinates, layer, rest, offset)`, without what is null.
  const Expr* Call(const char* name, const Type* result, const Expr* first, wgsl::Args rest,
                   const Expr* offset, bool implicit_level = false) {
    const Expr* coordinates = coordinates_;
    if (offset != nullptr && !Fits(offset)) {
      if (!gathers_) {
        body_.env.Warning("texel-offset",
                          "WGSL takes only constant offsets from -8 to 7, so this one is measured "
                          "in texels of level 0");
      }
      coordinates = builder_.Binary(
          W::kAdd, coordinates,
          builder_.Binary(W::kDivide, builder_.Convert(TypeKind::kF32, offset), Size()));
      offset = nullptr;
    }
    ExprList args = {first, image_.texture, sampler_, coordinates, layer_};
    args.insert(args.end(), rest.begin(), rest.end());
    args.push_back(offset);
    args.erase(std::remove(args.begin(), args.end(), nullptr), args.end());
    builder_.module().uses_derivatives |= implicit_level;
    return builder_.Builtin(name, result, args, implicit_level ? wgsl::kConvergent : 0);
  }

  // The level that the operands or the derivatives ask for, before the sampler clamps it.
  const Expr* Level() {
    const Expr* level = nullptr;
    if (operands_.lod != 0) {
      level = Float(operands_.lod);
    } else {
      const Expr* size = body_.Let(Size());
      const auto in_texels = [&](Id given, const char* derivative) {
        const Expr* gradient =
            given != 0 ? Widen(Float(given), 0) : Derivative(body_, derivative, coordinates_);
        if (image_.type.dim == spv::Dim::Cube)
          gradient =
              builder_.CallHelper("cube_gradient", nullptr, size->type, {coordinates_, gradient});
        return builder_.Binary(W::kMultiply, gradient, size);
      };
      level =
          builder_.CallHelper("gradient_lod", size->type, body_.types.F32(),
                              {in_texels(operands_.dx, "dpdx"), in_texels(operands_.dy, "dpdy")});
    }
    if (operands_.bias != 0) level = builder_.Binary(W::kAdd, level, Float(operands_.bias));
    if (operands_.min_lod != 0) level = Builtin("max", {level, Float(operands_.min_lod)});
    return body_.Let(level);
  }

  const Expr* ClampToLevels(const Expr* level) {
    const Expr* levels = builder_.Builtin("textureNumLevels", body_.types.U32(), {image_.texture});
    const Expr* last =
        builder_.Convert(TypeKind::kF32, builder_.Binary(W::kSubtract, levels, builder_.U32(1)));
    return Builtin("clamp", {level, builder_.Zero(level->type), last});
  }

  void WarnOfComputedLevel() {
    body_.env.Warning(
        "computed-level",
        "WGSL lacks this use of the level of detail, so it is computed from gradients, "
        "without the sampler's anisotropy");
  }

  const Expr* QueryLod() {
    WarnOfComputedLevel();
    const Expr* level = Level();
    return builder_.Construct(body_.types.Vector(TypeKind::kF32, 2), {ClampToLevels(level), level});
  }

  const Expr* Sample() {
    const Type* texel = TexelType(body_, image_);
    const bool depth = image_.shape.depth;
    if (operands_.lod != 0 || operands_.min_lod != 0 ||
        (depth && (operands_.bias != 0 || operands_.dx != 0))) {
      if (operands_.lod == 0) WarnOfComputedLevel();
      return Call("textureSampleLevel", texel, nullptr, {depth ? Nearest(Level()) : Level()},
                  Offset());
    }
    if (operands_.dx != 0) {
      return Call("textureSampleGrad", texel, nullptr,
                  {Widen(Float(operands_.dx), 0), Widen(Float(operands_.dy), 0)}, Offset());
    }
    if (operands_.bias != 0)
      return Call("textureSampleBias", texel, nullptr, {Float(operands_.bias)}, Offset(), true);
    return Call("textureSample", texel, nullptr, {}, Offset(), true);
  }

  const Expr* Compare() {
    bool exact = true;
    for (const Id id :
         {operands_.bias, operands_.lod, operands_.dx, operands_.dy, operands_.min_lod}) {
      exact &= id == 0 || IsZero(body_, id);
    }
    if (!exact) {
      body_.env.Warning("comparison-level",
                        "WGSL compares only at level 0 or at the implicit level, so this level, "
                        "bias or gradient is ignored",
                        "bind a view of the level that is wanted");
    }
    const bool implicit_level = operands_.lod == 0 && operands_.dx == 0;
    return Call(implicit_level ? "textureSampleCompare" : "textureSampleCompareLevel",
                body_.types.F32(), nullptr, {reference_}, Offset(), implicit_level);
  }

  // Vulkan cannot filter integers either, so a sample is one texel.
  const Expr* SampleIntegers() {
    const Type* texel = TexelType(body_, image_);
    if (image_.type.dim == spv::Dim::Cube) {
      body_.env.Unsupported("sampling a cube of integers", "gather from it, or use a 2D array");
      return builder_.Zero(texel);
    }
    body_.env.Warning("integer-sampling",
                      "WGSL cannot sample integers, so the nearest texel is read, as if the "
                      "sampler clamped to the edge",
                      "wrap the coordinates in the shader");
    const bool has_levels = image_.shape.dimension != wgsl::TextureDimension::k1d;
    const Expr* level = has_levels ? Nearest(ClampToLevels(Level())) : builder_.I32(0);
    const Expr* size = body_.Let(Size(level));
    const Expr* position = builder_.Binary(W::kMultiply, coordinates_, size);
    if (const Expr* offset = Offset())
      position = builder_.Binary(W::kAdd, position, builder_.Convert(TypeKind::kF32, offset));
    position =
        Builtin("clamp", {position, builder_.Zero(size->type),
                          builder_.Binary(W::kSubtract, size, builder_.Float(size->type, 1))});
    ExprList args = {image_.texture, builder_.Convert(TypeKind::kI32, position), level};
    if (layer_ != nullptr) {
      const Expr* layers =
          builder_.Builtin("textureNumLayers", body_.types.U32(), {image_.texture});
      const Expr* last =
          builder_.Binary(W::kSubtract, builder_.Convert(TypeKind::kI32, layers), builder_.I32(1));
      args.insert(args.begin() + 2, Builtin("clamp", {builder_.Convert(TypeKind::kI32, layer_),
                                                      builder_.I32(0), last}));
    }
    return builder_.Builtin("textureLoad", texel, args);
  }

  const Expr* GatherComponent(uint32_t component, const Expr* offset) {
    const Type* result = body_.types.Vector(image_.shape.sampled->kind, 4);
    if (image_.shape.depth && component != 0) return builder_.Float(result, component == 3 ? 1 : 0);
    return Call("textureGather", result,
                image_.shape.depth ? nullptr : builder_.I32(static_cast<int32_t>(component & 3)),
                {}, offset);
  }

  const Expr* GatherAt(const Expr* offset) {
    if (compares_)
      return Call("textureGatherCompare", body_.types.Vector(TypeKind::kF32, 4), nullptr,
                  {reference_}, offset);
    const Expr* component = wgsl::LookThrough(body_.IndexValue(inst_[2]));
    if (component->Is(wgsl::ExprKind::kLiteral)) return GatherComponent(component->bits, offset);
    ExprList all;
    for (uint32_t i = 0; i < 4; ++i) all.push_back(GatherComponent(i, offset));
    return builder_.Index(builder_.Construct(body_.types.Array(all[0]->type, 4), all),
                          body_.IndexValue(inst_[2]));
  }

  const Expr* Gather() {
    if (operands_.bias != 0 || operands_.lod != 0)
      body_.env.Unsupported("a gather with a level or a bias", "bind a view of that level");
    if (operands_.offsets == 0) return GatherAt(Offset());
    // Each offset names the texel that a plain gather returns last.
    ExprList texels;
    for (uint32_t i = 0; i < 4; ++i) {
      texels.push_back(
          builder_.Extract(GatherAt(builder_.Convert(
                               TypeKind::kI32, builder_.Extract(body_.Get(operands_.offsets), i))),
                           3));
    }
    return builder_.Construct(body_.types.Vector(texels[0]->type->kind, 4), texels);
  }

  Body& body_;
  wgsl::Builder& builder_;
  const Instruction& inst_;
  const Image& image_;
  const bool gathers_;
  const bool compares_;
  const ImageOperands operands_;
  const Expr* sampler_ = nullptr;
  const Expr* coordinates_ = nullptr;
  const Expr* layer_ = nullptr;
  const Expr* reference_ = nullptr;
};

}  // namespace

void EmitImageSample(Body& body, const Instruction& inst) {
  if (const std::optional<Image> image = ImageOf(body, inst[0]))
    DefineTexel(body, inst, Sampling(body, inst, *image).Emit());
}

}  // namespace spv2wgsl::emit
