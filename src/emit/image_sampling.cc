// Samples, gathers and the query of a level of detail.
//
// Where WGSL has no overload for a combination of operands, the shader does that part of the
// sampler's work itself: it finds the level from gradients, adds an offset to the coordinates, or
// wraps them. That is exact only if the options say what the sampler is.
#include <cmath>
#include <optional>
#include <string>

#include "emit/fragment.h"
#include "emit/image.h"
#include "emit/instructions.h"
#include "target/limits.h"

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
        gathers_(spirv::IsGather(inst.op)),
        compares_(spirv::IsComparisonSample(inst.op)),
        operands_(spirv::IsImageAccess(inst.op) ? ImageOperands(access_) : ImageOperands()) {
    if (operands_.min_lod != 0 && IsZero(body, operands_.min_lod)) operands_.min_lod = 0;
    if (const Pointer* sampler = body.ValueOf(access_.image).sampler)
      FindState(sampler->resource != nullptr ? sampler->resource->plan : nullptr);
    const Expr* given = Float(access_.coordinate);
    const uint32_t count = image.Coordinates();
    coordinates_ = builder_.Slice(given, 0, count);
    if (compares_) reference_ = Float(access_.reference);
    if (spirv::IsProjective(inst.op)) {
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
    const Descriptor* descriptor = DescriptorOf(body_, body_.ValueOf(access_.image).sampler);
    if (descriptor != nullptr)
      sampler_ = compares_ ? descriptor->comparison_sampler : descriptor->sampler;
    if (sampler_ == nullptr) {
      if (!body_.env.diagnostics.failed()) body_.env.Invalid("an operand is not a sampled image");
      return builder_.Zero(body_.TypeOf(inst_.type));
    }
    if (image_.shape.depth && !compares_) CheckUnfiltered();
    if (gathers_) return Gather();
    if (image_.shape.sampled->IsInteger()) return SampleIntegers();
    return compares_ ? Compare() : Sample();
  }

 private:
  void FindState(const interface::Resource* sampler) {
    sampler_resource_ = sampler;
    const bool has_own =
        sampler != nullptr && sampler->options != nullptr && sampler->options->sampler;
    state_ = has_own ? sampler->options->sampler : body_.env.options.sampler;
  }

  // "--sampler 0:1=" and the settings.
  std::string SamplerFlag(std::string_view settings) const {
    return Cat("--sampler ",
               sampler_resource_ != nullptr ? sampler_resource_->SlotName() + "=" : "", settings);
  }

  std::string AskForSampler(std::string_view example) const {
    return Cat("describe the sampler that will be bound, as in ", SamplerFlag(example));
  }

  void CheckUnfiltered() {
    if (!state_) {
      body_.env.Warning(
          "depth-filtering",
          "a texture that is also compared is a depth texture, which WebGPU takes only with a "
          "sampler that does not filter",
          "bind a non-filtering sampler, or declare a second texture for the plain samples");
    } else if (state_->mag_filter == Filter::kLinear || state_->min_filter == Filter::kLinear ||
               state_->mipmap_filter == Filter::kLinear) {
      body_.env.Unsupported("filtering a texture that is also compared",
                            "declare a second texture for the plain samples");
    }
  }

  const Expr* Float(Id id) { return builder_.Convert(TypeKind::kF32, body_.Get(id)); }

  const Expr* Builtin(const wgsl::Builtin& builtin, wgsl::Args args) {
    return builder_.Builtin(builtin, args[0]->type, args);
  }

  // A layer or level given as a float.
  const Expr* Nearest(const Expr* value) {
    const Expr* source = wgsl::LookThrough(value);
    if (source->Is(wgsl::ExprKind::kConstruct) && source->args.size() == 1 &&
        source->args[0]->type->IsInteger()) {
      return source->args[0];
    }
    if (value->Is(wgsl::ExprKind::kLiteral) && value->bits == 0) return builder_.I32(0);
    return body_.Let(builder_.Convert(TypeKind::kI32, Builtin(fn::kRound, {value})));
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

  bool Fits(const Expr* offset) {
    for (uint32_t i = 0; i < offset->type->Width(); ++i) {
      const Expr* part = wgsl::LookThrough(builder_.Extract(offset, i));
      const auto texels = static_cast<int32_t>(part->bits);
      if (!part->Is(wgsl::ExprKind::kLiteral) || texels < target::kMinTexelOffset ||
          texels > target::kMaxTexelOffset)
        return false;
    }
    return offset->IsConstant();
  }

  // `builtin(first, texture, sampler, coordinates, layer, rest, offset)`, without what is null. An
  // offset that does not fit is measured in texels of `offset_level`, or of level 0.
  const Expr* Call(const wgsl::Builtin& builtin, const Type* result, const Expr* first,
                   wgsl::Args rest, const Expr* offset, const Expr* offset_level = nullptr) {
    const Expr* coordinates = coordinates_;
    if (offset != nullptr && !Fits(offset)) {
      if (!gathers_ && offset_level == nullptr && !(state_ && state_->lod_max_clamp == 0)) {
        body_.env.Approximation(
            "texel-offset",
            Cat("WGSL takes only constant offsets from ", target::kMinTexelOffset, " to ",
                target::kMaxTexelOffset, ", so this one is measured in texels of level 0"),
            state_ || compares_
                ? Cat("if the texture has one level, give ", SamplerFlag("lodMaxClamp=0"))
                : AskForSampler("magFilter=linear,minFilter=linear,mipmapFilter=linear"));
      }
      coordinates =
          builder_.Binary(W::kAdd, coordinates,
                          builder_.Binary(W::kDivide, builder_.Convert(TypeKind::kF32, offset),
                                          Size(offset_level)));
      offset = nullptr;
    }
    ExprList args = {first, image_.texture, sampler_, coordinates, layer_};
    args.insert(args.end(), rest.begin(), rest.end());
    args.push_back(offset);
    args.erase(std::remove(args.begin(), args.end(), nullptr), args.end());
    return builder_.Builtin(builtin, result, args);
  }

  const Expr* Constant(float value) { return builder_.Float(body_.types.F32(), value); }
  bool IsAnisotropic() const { return state_ && state_->max_anisotropy > 1; }

  // The level that the operands or the derivatives ask for, before the sampler clamps it.
  const Expr* Level() {
    const Expr* level = nullptr;
    if (operands_.lod != 0) {
      level = Float(operands_.lod);
    } else {
      const Expr* size = body_.Let(Size());
      const auto in_texels = [&](Id given, const wgsl::Builtin& derivative) {
        const Expr* gradient =
            given != 0 ? Widen(Float(given), 0) : Derivative(body_, derivative, coordinates_);
        if (image_.type.dim == spv::Dim::Cube)
          gradient =
              builder_.CallHelper("cube_gradient", nullptr, size->type, {coordinates_, gradient});
        return builder_.Binary(W::kMultiply, gradient, size);
      };
      ExprList args = {in_texels(operands_.dx, fn::kDpdx), in_texels(operands_.dy, fn::kDpdy)};
      if (IsAnisotropic()) args.push_back(Constant(static_cast<float>(state_->max_anisotropy)));
      level = builder_.CallHelper(IsAnisotropic() ? "anisotropic_lod" : "gradient_lod", size->type,
                                  body_.types.F32(), args);
    }
    if (operands_.bias != 0) level = builder_.Binary(W::kAdd, level, Float(operands_.bias));
    if (operands_.min_lod != 0) level = Builtin(fn::kMax, {level, Float(operands_.min_lod)});
    return body_.Let(level);
  }

  // The level once the sampler and the texture have clamped it.
  const Expr* Clamp(const Expr* level) {
    const SamplerState state = state_.value_or(SamplerState());
    const Expr* levels =
        builder_.Builtin(fn::kTextureNumLevels, body_.types.U32(), {image_.texture});
    const Expr* last =
        builder_.Convert(TypeKind::kF32, builder_.Binary(W::kSubtract, levels, builder_.U32(1)));
    if (state.lod_max_clamp < SamplerState().lod_max_clamp)
      last = Builtin(fn::kMin, {last, Constant(state.lod_max_clamp)});
    return body_.Let(
        Builtin(fn::kMin, {Builtin(fn::kMax, {level, Constant(state.lod_min_clamp)}), last}));
  }

  // Vulkan, "Image Level(s) Selection". Either way is allowed at a tie, but not each by turns.
  const Expr* RoundLevel(const Expr* level) {
    return Builtin(fn::kFloor, {builder_.Binary(W::kAdd, level, Constant(0.5F))});
  }

  const Expr* AsIndex(const Expr* level) {
    return body_.Let(builder_.Convert(TypeKind::kI32, level));
  }

  const Expr* QueryLod() {
    if (!state_) {
      body_.env.Approximation("computed-level",
                              "WGSL cannot query the level, so it is computed without the "
                              "sampler's filter, clamps and anisotropy",
                              AskForSampler("mipmapFilter=linear"));
    }
    const Expr* level = Level();
    const bool rounds = state_ && state_->mipmap_filter == Filter::kNearest;
    return builder_.Construct(body_.types.Vector(TypeKind::kF32, 2),
                              {rounds ? RoundLevel(Clamp(level)) : Clamp(level), level});
  }

  // Whether a sample can be put together from samples of single levels.
  bool CanSampleByLevel() const {
    if (!state_ || IsAnisotropic() || state_->lod_max_clamp == 0) return false;
    const auto is_whole = [](float clamp) { return clamp == std::floor(clamp); };
    return state_->mipmap_filter == Filter::kNearest ||
           (is_whole(state_->lod_min_clamp) && is_whole(state_->lod_max_clamp));
  }

  // An offset is in texels of each level that is read.
  const Expr* SampleByLevel(const Type* texel, const Expr* offset) {
    const Expr* wanted = Level();
    const auto sample = [&](const Expr* whole) {
      const Expr* index = AsIndex(whole);
      // Just above 0 is still level 0, but takes the filter for minification.
      const Expr* level =
          Builtin(fn::kMax, {whole, Builtin(fn::kMin, {wanted, Constant(0x1p-16F)})});
      return Call(fn::kTextureSampleLevel, texel, nullptr, {image_.shape.depth ? index : level},
                  offset, index);
    };
    const Expr* level = Clamp(wanted);
    if (state_->mipmap_filter == Filter::kNearest) return sample(body_.Let(RoundLevel(level)));
    const Expr* finer = body_.Let(sample(body_.Let(Builtin(fn::kFloor, {level}))));
    const Expr* coarser = body_.Let(sample(body_.Let(Builtin(fn::kCeil, {level}))));
    return Builtin(fn::kMix, {finer, coarser, Builtin(fn::kFract, {level})});
  }

  const Expr* Sample() {
    const Type* texel = TexelType(body_, image_);
    const bool depth = image_.shape.depth;
    const Expr* offset = Offset();
    if (offset != nullptr && !Fits(offset) && CanSampleByLevel())
      return SampleByLevel(texel, offset);
    // A depth texture's sampler does not filter, so nothing of it bears on the level.
    if (depth &&
        (operands_.lod != 0 || operands_.min_lod != 0 || operands_.bias != 0 || operands_.dx != 0))
      return Call(fn::kTextureSampleLevel, texel, nullptr, {Nearest(Level())}, offset);
    if (operands_.min_lod != 0 && (!state_ || IsAnisotropic())) {
      body_.env.Approximation(
          "computed-level",
          "WGSL has no minimum level, so the level is computed from gradients, without anisotropy",
          Cat("bind a sampler without anisotropy, and say so with ",
              SamplerFlag("maxAnisotropy=1")));
    }
    if (operands_.lod != 0 || operands_.min_lod != 0)
      return Call(fn::kTextureSampleLevel, texel, nullptr, {Level()}, offset);
    if (operands_.dx != 0) {
      return Call(fn::kTextureSampleGrad, texel, nullptr,
                  {Widen(Float(operands_.dx), 0), Widen(Float(operands_.dy), 0)}, offset);
    }
    if (operands_.bias != 0)
      return Call(fn::kTextureSampleBias, texel, nullptr, {Float(operands_.bias)}, offset);
    return Call(fn::kTextureSample, texel, nullptr, {}, offset);
  }

  const Expr* Compare() {
    bool exact = true;
    for (const Id id :
         {operands_.bias, operands_.lod, operands_.dx, operands_.dy, operands_.min_lod}) {
      exact &= id == 0 || IsZero(body_, id);
    }
    // A sampler that allows one level makes the operands moot.
    if (!exact && !(state_ && state_->lod_min_clamp == state_->lod_max_clamp)) {
      body_.env.Approximation(
          "comparison-level",
          "WGSL compares only at level 0 or at the implicit level, so this level, bias or gradient "
          "is ignored",
          Cat("if the texture has one level, give ", SamplerFlag("lodMaxClamp=0")));
    }
    const bool implicit_level = operands_.lod == 0 && operands_.dx == 0;
    return Call(implicit_level ? fn::kTextureSampleCompare : fn::kTextureSampleCompareLevel,
                body_.types.F32(), nullptr, {reference_}, Offset());
  }

  // Vulkan cannot filter integers either, so a sample is one texel.
  const Expr* SampleIntegers() {
    const Type* texel = TexelType(body_, image_);
    if (image_.type.dim == spv::Dim::Cube) {
      body_.env.Unsupported("sampling a cube of integers", "gather from it, or use a 2D array");
      return builder_.Zero(texel);
    }
    if (!state_) {
      body_.env.Approximation("integer-sampling",
                              "WGSL cannot sample integers, so the nearest texel is read, as if "
                              "the sampler clamped to the edge",
                              AskForSampler("addressModeU=repeat,addressModeV=repeat"));
    }
    const SamplerState state = state_.value_or(SamplerState());
    const Expr* level = AsIndex(RoundLevel(Clamp(Level())));
    const Expr* size = body_.Let(builder_.Convert(TypeKind::kI32, SizeOf(body_, image_, level)));
    const Expr* scaled =
        builder_.Binary(W::kMultiply, coordinates_, builder_.Convert(TypeKind::kF32, size));
    const Expr* position = builder_.Convert(TypeKind::kI32, Builtin(fn::kFloor, {scaled}));
    if (const Expr* offset = Offset()) position = builder_.Binary(W::kAdd, position, offset);
    position = body_.Let(position);

    constexpr std::string_view kWrappers[] = {"clamp_texel", "repeat_texel", "mirror_texel"};
    const AddressMode modes[] = {state.address_mode_u, state.address_mode_v, state.address_mode_w};
    ExprList wrapped;
    for (uint32_t i = 0; i < size->type->Width(); ++i) {
      wrapped.push_back(
          builder_.CallHelper(kWrappers[static_cast<size_t>(modes[i])], nullptr, body_.types.I32(),
                              {builder_.Extract(position, i), builder_.Extract(size, i)}));
    }
    ExprList args = {image_.texture, builder_.Construct(size->type, wrapped), level};
    if (layer_ != nullptr) {
      const Expr* layers =
          builder_.Builtin(fn::kTextureNumLayers, body_.types.U32(), {image_.texture});
      const Expr* last =
          builder_.Binary(W::kSubtract, builder_.Convert(TypeKind::kI32, layers), builder_.I32(1));
      args.insert(args.begin() + 2, Builtin(fn::kClamp, {builder_.Convert(TypeKind::kI32, layer_),
                                                         builder_.I32(0), last}));
    }
    return builder_.Builtin(fn::kTextureLoad, texel, args);
  }

  const Expr* GatherComponent(uint32_t component, const Expr* offset) {
    const Type* result = body_.types.Vector(image_.shape.sampled->kind, 4);
    if (image_.shape.depth && component != 0) return builder_.Float(result, component == 3 ? 1 : 0);
    return Call(fn::kTextureGather, result,
                image_.shape.depth ? nullptr : builder_.I32(static_cast<int32_t>(component & 3)),
                {}, offset);
  }

  const Expr* GatherAt(const Expr* offset) {
    if (compares_)
      return Call(fn::kTextureGatherCompare, body_.types.Vector(TypeKind::kF32, 4), nullptr,
                  {reference_}, offset);
    const Expr* component = wgsl::LookThrough(body_.Get(access_.component));
    if (component->Is(wgsl::ExprKind::kLiteral)) return GatherComponent(component->bits, offset);
    ExprList all;
    for (uint32_t i = 0; i < 4; ++i) all.push_back(GatherComponent(i, offset));
    return builder_.Index(builder_.Construct(body_.types.Array(all[0]->type, 4), all),
                          body_.Get(access_.component));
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
  const spirv::ImageAccess access_ = As<spirv::ImageAccess>(inst_);  // A query has the first two.
  const Image& image_;
  const bool gathers_;
  const bool compares_;
  ImageOperands operands_;
  const interface::Resource* sampler_resource_ = nullptr;
  std::optional<SamplerState> state_;
  const Expr* sampler_ = nullptr;
  const Expr* coordinates_ = nullptr;
  const Expr* layer_ = nullptr;
  const Expr* reference_ = nullptr;
};

}  // namespace

void EmitImageSample(Body& body, const Instruction& inst) {
  if (const std::optional<Image> image = ImageOf(body, As<spirv::ImageAccess>(inst).image))
    DefineTexel(body, inst, Sampling(body, inst, *image).Emit());
}

}  // namespace spv2wgsl::emit
