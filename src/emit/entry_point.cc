#include "emit/entry_point.h"

#include "emit/integer_widths.h"
#include "emit/interpolation.h"
#include "emit/variables.h"
#include "interface/resources.h"

namespace spv2wgsl::emit {

using interface::Piece;
using interface::Port;
using interface::Varying;
using spv::BuiltIn;
using wgsl::SymbolKind;
namespace values = target::builtin;

namespace {

// Between a varying and a port that it shares with others. Floats travel beside integers as bits.
const Expr* Recast(wgsl::Builder& builder, const Expr* value, const Type* scalar) {
  if (value->type->IsFloat() == scalar->IsFloat()) return builder.Convert(scalar->kind, value);
  if (value->type->IsFloat()) value = builder.Convert(TypeKind::kF32, value);
  const Type* cast =
      builder.types().Like(value->type, scalar->IsFloat() ? TypeKind::kF32 : scalar->kind);
  return builder.Convert(scalar->kind, builder.Bitcast(cast, value));
}

}  // namespace

EntryPoint::EntryPoint(Body& body, const interface::Entry& entry)
    : body_(body), builder_(body.builder), entry_(entry) {
  body.view = entry.view;
  body.varyings.reserve(entry.varyings.size());
  DeclareSignature();
  for (const Varying& varying : entry.varyings) {
    body.At(body.module[varying.variable]);
    if (varying.is_output) {
      BindOutput(varying);
    } else {
      BindInput(varying);
    }
  }
  BindImplicitInputs();
  for (const Id variable : entry.usage->globals) {
    if (spirv::StorageOf(body.module, variable) != spv::StorageClass::Private) continue;
    body.At(body.module[variable]);
    const Context::Variable declared = ModuleVariable(body.context, variable);
    if (declared.late_initializer != nullptr)
      body.Assign(declared.reference, declared.late_initializer);
  }
  body.epilogue = [this] { return Finish(); };
}

void EntryPoint::DeclareSignature() {
  wgsl::Function& function = body_.function;
  function.stage = entry_.stage;
  for (size_t i = 0; i < entry_.workgroup_size.size() && entry_.stage == wgsl::Stage::kCompute;
       ++i) {
    const Id open = entry_.open_sizes[i];
    function.workgroup_size[i] =
        open != 0 ? body_.Integer(open, false) : builder_.U32(entry_.workgroup_size[i]);
  }
  for (const Port& input : entry_.inputs)
    builder_.Local(function, SymbolKind::kParameter, input.name, input.type)->io =
        builder_.arena().New<wgsl::IoAttributes>(input.io);
  if (entry_.result == nullptr) return;
  const bool is_single = entry_.outputs.size() == 1;
  if (is_single) function.result_io = &entry_.outputs[0].io;
  result_ = builder_
                .Local(function, SymbolKind::kVariable, is_single ? entry_.outputs[0].name : "out",
                       entry_.result)
                ->reference;
}

const Expr* EntryPoint::Output(uint32_t port) {
  return entry_.outputs.size() == 1 ? result_ : builder_.Extract(result_, port);
}

const Expr* EntryPoint::Assemble(Id type_id, std::span<const Piece>& pieces,
                                 const PartChange& change) {
  const Type* type = body_.TypeOf(type_id);
  if (pieces.empty()) return builder_.Zero(type);
  if (pieces[0].type == type_id) {
    const Piece& piece = pieces[0];
    pieces = pieces.subspan(1);
    const Expr* part = builder_.Slice(Parameter(piece.port), piece.component, type->Width());
    part = Fit(builder_, Recast(builder_, part, type->Scalar()), body_.NumericOfType(type_id));
    return change ? change(part) : part;
  }
  ExprList parts;
  for (uint32_t i = 0; i < type->PartCount() && !body_.env.Exhausted(); ++i) {
    parts.push_back(Assemble(spirv::PartType(body_.module, type_id, i), pieces, change));
  }
  return builder_.Construct(type, parts);
}

const Expr* EntryPoint::Substitute(BuiltIn builtin) {
  if (const auto member = interface::DrawParameterOf(builtin))
    return builder_.Extract(body_.context.bindings[*body_.context.plan.draw_parameters]->reference,
                            *member);
  const Type* pair = body_.types.Vector(TypeKind::kF32, 2);
  const Type* mask = body_.types.Vector(TypeKind::kU32, 4);
  const auto lanes_below = [&](const target::BuiltinValue& limit, uint32_t extra) {
    return builder_.CallHelper(
        "lanes_below", nullptr, mask,
        {builder_.Binary(wgsl::Op::kAdd, Input(limit), builder_.U32(extra))});
  };
  const auto from_lane = [&](uint32_t extra, const Expr* upper) {
    return builder_.Binary(wgsl::Op::kXor, upper,
                           lanes_below(values::kSubgroupInvocationId, extra));
  };
  switch (builtin) {
    case BuiltIn::PointCoord:
      body_.env.Approximation(
          "point-coord",
          "WGSL does not say where in a point a fragment lies, so PointCoord is always its center",
          "draw the points as instanced quads, with the coordinate as a varying");
      return builder_.Float(pair, 0.5F);
    case BuiltIn::SamplePosition: {
      const Expr* index = Input(values::kSampleIndex);
      const std::optional<uint32_t> samples = body_.env.options.sample_count;
      if (samples == 1U) return builder_.Float(pair, 0.5F);
      if (samples) {
        return builder_.Binary(wgsl::Op::kAdd,
                               builder_.CallHelper("sample_offset", nullptr, pair, {index}),
                               builder_.Float(pair, 0.5F));
      }
      body_.env.Approximation(
          "sample-position",
          "SamplePosition is taken from the fragment's position, which some devices "
          "put at the pixel's center",
          "give the number of samples with --sample-count 1 or --sample-count 4");
      return builder_.Builtin(fn::kFract, pair, {builder_.Slice(Input(values::kPosition), 0, 2)});
    }
    case BuiltIn::SubgroupEqMask:
      return from_lane(0, lanes_below(values::kSubgroupInvocationId, 1));
    case BuiltIn::SubgroupGeMask:
    case BuiltIn::SubgroupGtMask:
      return from_lane(builtin == BuiltIn::SubgroupGtMask ? 1 : 0,
                       lanes_below(values::kSubgroupSize, 0));
    case BuiltIn::SubgroupLeMask:
    case BuiltIn::SubgroupLtMask:
      return lanes_below(values::kSubgroupInvocationId, builtin == BuiltIn::SubgroupLeMask ? 1 : 0);
    default:
      return builtin == BuiltIn::DeviceIndex ? builder_.U32(0) : nullptr;
  }
}

void EntryPoint::BindInput(const Varying& varying) {
  const std::pair key(varying.variable, varying.member);
  if (varying.builtin == BuiltIn::HelperInvocation) {
    body_.context.variables[key] = {ImplicitVariable(body_.context, Implicit::kDemoted)};
    return;
  }
  std::span<const Piece> pieces = varying.pieces;
  const Expr* value = varying.builtin && pieces.empty() ? Substitute(*varying.builtin) : nullptr;
  if (value != nullptr) {
    value = Fit(builder_, value, body_.NumericOfType(varying.type));
  } else if (varying.builtin == BuiltIn::SampleMask && entry_.runs_for_each_sample) {
    // Vulkan gives only the bit of the sample that is being shaded.
    const Expr* own =
        builder_.Binary(wgsl::Op::kShiftLeft, builder_.U32(1), Input(values::kSampleIndex));
    value = Assemble(varying.type, pieces, [&](const Expr* mask) {
      return builder_.Binary(wgsl::Op::kAnd, mask, builder_.Convert(mask->type->kind, own));
    });
  } else {
    value = Assemble(varying.type, pieces);
  }
  const interface::Usage& usage = body_.context.usage;
  if (usage.interpolates() && !varying.builtin && !varying.pieces.empty())
    PrepareInterpolation(varying);
  if (usage.Has(varying.variable, interface::kInCallee) && !usage.IsPassedInput(varying.variable)) {
    body_.Assign(ModuleVariable(body_.context, varying.variable, varying.member).reference, value);
    // The private copy has taken the source's name.
    if (value->Is(wgsl::ExprKind::kSymbol))
      value->symbol->name = builder_.arena().Copy(Cat(value->symbol->name, "_in"));
  }
  body_.varyings[key] = body_.Let(value, varying.name);
}

void EntryPoint::PrepareInterpolation(const Varying& varying) {
  const target::Interpolation mode = entry_.inputs[varying.pieces[0].port].io.interpolation;
  body_.context.interpolants[{varying.variable, varying.member}].mode = mode;
  if (!body_.context.usage.Has(varying.variable, interface::kInterpolated) ||
      mode.kind == target::Interpolation::kFlat)
    return;
  const bool has_perspective = mode.kind == target::Interpolation::kPerspective;
  if (has_perspective && center_w_ == nullptr) {
    center_w_ = builder_.Extract(Input(values::kPosition), 3);
    FindSlopeOfW(body_, center_w_);
  }
  FindSlopes(body_, varying, has_perspective ? center_w_ : nullptr, [&](const PartChange& change) {
    std::span<const Piece> pieces = varying.pieces;
    return Assemble(varying.type, pieces, change);
  });
}

void EntryPoint::BindOutput(const Varying& varying) {
  const Type* type = body_.TypeOf(varying.type);
  const Expr* place = nullptr;
  const bool in_callee = body_.context.usage.Has(varying.variable, interface::kInCallee);
  if (!in_callee && varying.pieces.size() == 1 &&
      entry_.outputs[varying.pieces[0].port].type == type && varying.pieces[0].path.empty()) {
    place = Output(varying.pieces[0].port);
  } else {
    place =
        in_callee
            ? ModuleVariable(body_.context, varying.variable, varying.member).reference
            : builder_.Local(body_.function, SymbolKind::kVariable, varying.name, type)->reference;
    copied_outputs_.emplace_back(&varying, place);
  }
  body_.varyings[{varying.variable, varying.member}] = place;
  if (const Id initializer = InitializerOf(body_.module, varying.variable);
      initializer != 0 && body_.module[initializer].op != spv::Op::OpConstantNull) {
    const Expr* value = body_.Get(initializer);
    body_.Assign(place, varying.member == spirv::Module::kNoMember
                            ? value
                            : builder_.Extract(value, varying.member));
  }
}

void EntryPoint::BindImplicitInputs() {
  struct Row {
    Implicit which;
    uint16_t behavior;
    const target::BuiltinValue* builtin;
  };
  constexpr Row kRows[] = {
      {Implicit::kPosition, interface::kNeedsPosition, &values::kPosition},
      {Implicit::kCoverage, interface::kNeedsCoverage, &values::kSampleMask},
      {Implicit::kLane, interface::kNeedsLane, &values::kSubgroupInvocationId},
      {Implicit::kSubgroupSize, interface::kNeedsLane, &values::kSubgroupSize}};
  const interface::FunctionUsage& usage =
      body_.context.usage.OfFunction(body_.module.IndexOf(entry_.usage->entry->function));
  body_.At(*entry_.usage->entry->definition);
  for (const Row& row : kRows) {
    if ((usage.behavior & row.behavior) == 0) continue;
    const Expr* parameter = body_.implicit[static_cast<size_t>(row.which)] = Input(*row.builtin);
    if ((usage.callee_behavior & row.behavior) != 0)
      body_.Assign(ImplicitVariable(body_.context, row.which), parameter);
  }
}

const Expr* EntryPoint::Finish() {
  for (const auto& [varying, place] : copied_outputs_) {
    for (const Piece& piece : varying->pieces) {
      const Expr* value = place;
      for (const uint32_t index : piece.path) value = builder_.Extract(value, index);
      const Expr* port = Output(piece.port);
      const auto copy = [&](const Expr* to, const Expr* from) {
        body_.Assign(to, Recast(builder_, from, to->type->Scalar()));
      };
      if (port->type->Width() == value->type->Width()) {
        copy(port, value);
        continue;
      }
      for (uint32_t i = 0; i < value->type->Width(); ++i)
        copy(builder_.Extract(port, piece.component + i), builder_.Extract(value, i));
    }
  }
  if (entry_.stage == wgsl::Stage::kVertex && body_.env.options.flip_y) {
    const auto position = std::ranges::find_if(
        entry_.outputs, [](const Port& port) { return port.io.builtin == &values::kPosition; });
    const Expr* y =
        builder_.Extract(Output(static_cast<uint32_t>(position - entry_.outputs.begin())), 1);
    body_.Assign(y, builder_.Unary(wgsl::Op::kNegate, y));
  }
  return result_;
}

}  // namespace spv2wgsl::emit
