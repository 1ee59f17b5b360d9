#include "emit/interpolation.h"

#include <string_view>

#include "emit/fragment.h"
#include "emit/place.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::emit {
namespace {

using target::Interpolation;
using W = wgsl::Op;

constexpr const wgsl::Builtin* kDerivatives[] = {&fn::kDpdxFine, &fn::kDpdyFine};
constexpr uint32_t kNoMember = spirv::Module::kNoMember;

// From the center. Null if it is the center, or is not known.
const Expr* OffsetOf(Body& body, const spirv::ExtInst& call) {
  wgsl::Builder& builder = body.builder;
  const Type* pair = body.types.Vector(TypeKind::kF32, 2);
  if (call.number == GLSLstd450InterpolateAtOffset)
    return body.Let(builder.Convert(TypeKind::kF32, body.Get(call.operands[1])));
  if (body.env.options.sample_count.value_or(1) == 1) return nullptr;
  if (call.number == GLSLstd450InterpolateAtSample)
    return body.Let(builder.CallHelper("sample_offset", nullptr, pair,
                                       {body.Integer(call.operands[1], false)}));
  return body.Let(builder.CallHelper("centroid_offset", nullptr, pair,
                                     {body.ImplicitValue(Implicit::kCoverage)}));
}

void CheckExact(interface::Environment& env, const spirv::ExtInst& call, Interpolation mode) {
  const std::optional<uint32_t> samples = env.options.sample_count;
  if (samples != 1U && mode.place != Interpolation::kCenter) {
    env.Approximation(
        "interpolate-at",
        "WGSL interpolates an input once, and this one is not known at the pixel's center",
        samples ? "declare the input without centroid or sample"
                : "give --sample-count 1 if the target has one sample, or else declare the input "
                  "without centroid or sample");
  } else if (!samples && call.number != GLSLstd450InterpolateAtOffset) {
    env.Approximation(
        "interpolate-at",
        "where the samples are depends on their number, so the pixel's center is used",
        "give it with --sample-count 1 or --sample-count 4");
  }
}

}  // namespace

void FindSlopeOfW(Body& body, const Expr* w) {
  wgsl::Builder& builder = body.builder;
  const Type* pair = body.types.Vector(TypeKind::kF32, 2);
  const Expr*& slope = body.context.w_slope;
  if (slope == nullptr)
    slope = builder.Global(wgsl::SymbolKind::kPrivate, "w_slope", "", pair)->reference;
  const Expr* steps = builder.Construct(
      pair, {Derivative(body, *kDerivatives[0], w), Derivative(body, *kDerivatives[1], w)});
  body.Assign(slope, builder.Binary(W::kDivide, steps, w));
}

void FindSlopes(Body& body, const interface::Varying& varying, const Expr* center_w,
                const std::function<const Expr*(const PartChange&)>& assemble) {
  wgsl::Builder& builder = body.builder;
  for (uint32_t axis = 0; axis < 2; ++axis) {
    const Expr* value = assemble([&](const Expr* part) {
      if (!part->type->IsFloat()) return part;
      if (center_w == nullptr) return Derivative(body, *kDerivatives[axis], part);
      const Expr* wide = builder.Convert(TypeKind::kF32, part);
      const Expr* linear =
          Derivative(body, *kDerivatives[axis], builder.Binary(W::kMultiply, wide, center_w));
      const Expr* of_w =
          builder.Binary(W::kMultiply, wide, builder.Extract(body.context.w_slope, axis));
      return builder.Convert(
          part->type->Scalar()->kind,
          builder.Binary(W::kSubtract, builder.Binary(W::kDivide, linear, center_w), of_w));
    });
    const Expr*& slope = body.context.interpolants[{varying.variable, varying.member}].slopes[axis];
    if (slope == nullptr) {
      const std::string_view name =
          builder.arena().Copy(Cat(varying.name, axis == 0 ? "_dx" : "_dy"));
      slope = builder.Global(wgsl::SymbolKind::kPrivate, name, "", value->type)->reference;
    }
    body.Assign(slope, value);
  }
}

const Expr* Interpolate(Body& body, const Instruction& inst) {
  wgsl::Builder& builder = body.builder;
  const auto call = As<spirv::ExtInst>(inst);
  Pointer pointer = body.PointerOf(call.operands[0]);
  const Expr* value = body.Let(Load(body, Locate(body, pointer)));
  uint32_t member = kNoMember;
  if (body.module[pointer.type].op == spv::Op::OpTypeStruct && !pointer.indices.empty()) {
    member = pointer.indices[0]->bits;
    pointer.type = body.module[pointer.type][member];
    pointer.indices = pointer.indices.subspan(1);
  }
  const auto found = body.context.interpolants.find({pointer.variable, member});
  if (found == body.context.interpolants.end()) {
    body.env.Unsupported("interpolating a built-in", "pass its value as a varying");
    return value;
  }
  const auto [mode, slopes] = found->second;
  if (mode.kind == Interpolation::kFlat ||
      (call.number == GLSLstd450InterpolateAtCentroid && mode.place == Interpolation::kCentroid))
    return value;
  CheckExact(body.env, call, mode);
  const Expr* offset = OffsetOf(body, call);
  if (offset == nullptr || slopes[0] == nullptr) return value;

  const auto along = [&](uint32_t axis) {
    const Expr* slope = Load(
        body,
        Locate(body, {.type = pointer.type, .local = slopes[axis], .indices = pointer.indices}));
    return builder.Binary(W::kMultiply, builder.Convert(TypeKind::kF32, slope),
                          builder.Extract(offset, axis));
  };
  const Expr* change = along(0);
  change = builder.Binary(W::kAdd, change, along(1));
  if (mode.kind == Interpolation::kPerspective) {
    const Type* f32 = body.types.F32();
    change = builder.Binary(
        W::kDivide, change,
        builder.Binary(W::kAdd, builder.Float(f32, 1),
                       builder.Builtin(fn::kDot, f32, {body.context.w_slope, offset})));
  }
  return builder.Binary(W::kAdd, value, builder.Convert(value->type->Scalar()->kind, change));
}

}  // namespace spv2wgsl::emit
