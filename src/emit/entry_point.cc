#include "emit/entry_point.h"

#include "emit/interpolation.h"
#include "emit/variables.h"

namespace spv2wgsl::emit {

using interface::Piece;
using interface::Port;
using interface::Varying;
using spv::BuiltIn;
using wgsl::SymbolKind;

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

EntryPoint::EntryPoint(Body& body, const interface::EntryUsage& entry)
    : body_(body),
      builder_(body.builder),
      entry_(entry),
      io_(body.env, body.context.usage, body.context.types, entry) {
  body.view = body.context.resources->ViewOf(entry);
  body.varyings.reserve(io_.varyings().size());
  for (uint32_t i = 0; i < io_.inputs().size(); ++i) Parameter(i);
  DeclareResult();
  for (const Varying& varying : io_.varyings()) {
    body.env.at = &body.module[varying.variable];
    if (varying.is_output) {
      BindOutput(varying);
    } else {
      BindInput(varying);
    }
  }
  BindImplicitInputs();
  for (const Id variable : entry.globals) {
    if (interface::StorageOf(body.module, variable) != spv::StorageClass::Private) continue;
    body.env.at = &body.module[variable];
    const Context::Variable declared = ModuleVariable(body.context, variable);
    if (declared.late_initializer != nullptr)
      body.Assign(declared.reference, declared.late_initializer);
  }
  body.epilogue = [this] { return Finish(); };
}

const Expr* EntryPoint::Parameter(uint32_t port) {
  Port& input = io_.inputs()[port];
  if (input.parameter == nullptr) {
    input.parameter =
        builder_.Local(body_.function, SymbolKind::kParameter, input.name, input.type);
    input.parameter->io = builder_.arena().New<wgsl::IoAttributes>(input.io);
  }
  return input.parameter->reference;
}

void EntryPoint::DeclareResult() {
  std::vector<Port>& ports = io_.outputs();
  if (ports.empty()) return;
  absl::InlinedVector<wgsl::Member, 8> members;
  for (const Port& port : ports) {
    members.push_back({port.name, port.type, 0, builder_.arena().New<wgsl::IoAttributes>(port.io)});
  }
  wgsl::Function& function = body_.function;
  if (members.size() == 1) {
    function.symbol->type = members[0].type;
    function.result_io = members[0].io;
    ports[0].name = wgsl::Sanitize(builder_.arena(), ports[0].name, "out");
  } else {
    function.symbol->type = body_.types.Struct(
        entry_.stage == wgsl::Stage::kVertex ? "VertexOutput" : "FragmentOutput", members);
    for (size_t i = 0; i < ports.size(); ++i)
      ports[i].name = function.symbol->type->members[i].name;
  }
  result_ = builder_
                .Local(function, SymbolKind::kVariable, members.size() == 1 ? ports[0].name : "out",
                       function.symbol->type)
                ->reference;
}

const Expr* EntryPoint::Output(uint32_t port) {
  return io_.outputs().size() == 1 ? result_ : builder_.Extract(result_, port);
}

const Expr* EntryPoint::Assemble(Id type_id, std::span<const Piece>& pieces,
                                 const PartChange& change) {
  const Type* type = body_.TypeOf(type_id);
  if (pieces.empty()) return builder_.Zero(type);
  if (pieces[0].type == type_id) {
    const Piece& piece = pieces[0];
    pieces = pieces.subspan(1);
    const Expr* part = builder_.Slice(Parameter(piece.port), piece.component, type->Width());
    part = body_.Fit(Recast(builder_, part, type->Scalar()), body_.NumericOfType(type_id));
    return change ? change(part) : part;
  }
  ExprList parts;
  for (uint32_t i = 0; i < type->PartCount() && !body_.env.Exhausted(); ++i) {
    parts.push_back(Assemble(interface::PartType(body_.module, type_id, i), pieces, change));
  }
  return builder_.Construct(type, parts);
}

const Expr* EntryPoint::Substitute(BuiltIn builtin) {
  const auto from_host = [&](uint32_t member) {
    return builder_.Extract(body_.context.resources->DrawParameters(), member);
  };
  const Type* pair = body_.types.Vector(TypeKind::kF32, 2);
  const Type* mask = body_.types.Vector(TypeKind::kU32, 4);
  const auto lanes_below = [&](BuiltIn limit, uint32_t extra) {
    return builder_.CallHelper(
        "lanes_below", nullptr, mask,
        {builder_.Binary(wgsl::Op::kAdd, BuiltinParameter(limit), builder_.U32(extra))});
  };
  const auto from_lane = [&](uint32_t extra, const Expr* upper) {
    return builder_.Binary(wgsl::Op::kXor, upper,
                           lanes_below(BuiltIn::SubgroupLocalInvocationId, extra));
  };
  switch (builtin) {
    case BuiltIn::BaseVertex:
      return from_host(0);
    case BuiltIn::BaseInstance:
      return from_host(1);
    case BuiltIn::DrawIndex:
      return from_host(2);
    case BuiltIn::ViewIndex:
      return from_host(3);
    case BuiltIn::PointCoord:
      body_.env.Approximation(
          "point-coord",
          "WGSL does not say where in a point a fragment lies, so PointCoord is always its center",
          "draw the points as instanced quads, with the coordinate as a varying");
      return builder_.Float(pair, 0.5F);
    case BuiltIn::SamplePosition: {
      const Expr* index = BuiltinParameter(BuiltIn::SampleId);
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
      return builder_.Builtin("fract", pair,
                              {builder_.Slice(BuiltinParameter(BuiltIn::FragCoord), 0, 2)});
    }
    case BuiltIn::SubgroupEqMask:
      return from_lane(0, lanes_below(BuiltIn::SubgroupLocalInvocationId, 1));
    case BuiltIn::SubgroupGeMask:
    case BuiltIn::SubgroupGtMask:
      return from_lane(builtin == BuiltIn::SubgroupGtMask ? 1 : 0,
                       lanes_below(BuiltIn::SubgroupSize, 0));
    case BuiltIn::SubgroupLeMask:
    case BuiltIn::SubgroupLtMask:
      return lanes_below(BuiltIn::SubgroupLocalInvocationId,
                         builtin == BuiltIn::SubgroupLeMask ? 1 : 0);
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
    value = body_.Fit(value, body_.NumericOfType(varying.type));
  } else if (varying.builtin == BuiltIn::SampleMask && io_.runs_for_each_sample()) {
    // Vulkan gives only the bit of the sample that is being shaded.
    const Expr* own =
        builder_.Binary(wgsl::Op::kShiftLeft, builder_.U32(1), BuiltinParameter(BuiltIn::SampleId));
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
  const std::string_view mode = io_.inputs()[varying.pieces[0].port].io.interpolation;
  body_.context.interpolants[{varying.variable, varying.member}].mode = mode;
  if (!body_.context.usage.Has(varying.variable, interface::kInterpolated) ||
      mode.starts_with("flat"))
    return;
  const bool has_perspective = !mode.starts_with("linear");
  if (has_perspective && center_w_ == nullptr) {
    center_w_ = builder_.Extract(BuiltinParameter(BuiltIn::FragCoord), 3);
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
      io_.outputs()[varying.pieces[0].port].type == type && varying.pieces[0].path.empty()) {
    place = Output(varying.pieces[0].port);
  } else {
    place =
        in_callee
            ? ModuleVariable(body_.context, varying.variable, varying.member).reference
            : builder_.Local(body_.function, SymbolKind::kVariable, varying.name, type)->reference;
    copied_outputs_.emplace_back(&varying, place);
  }
  body_.varyings[{varying.variable, varying.member}] = place;
  if (const Id initializer = body_.module[varying.variable][1];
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
    BuiltIn builtin;
  };
  constexpr Row kRows[] = {
      {Implicit::kPosition, interface::kNeedsPosition, BuiltIn::FragCoord},
      {Implicit::kCoverage, interface::kNeedsCoverage, BuiltIn::SampleMask},
      {Implicit::kLane, interface::kNeedsLane, BuiltIn::SubgroupLocalInvocationId},
      {Implicit::kSubgroupSize, interface::kNeedsLane, BuiltIn::SubgroupSize}};
  const interface::FunctionUsage& usage =
      body_.context.usage.OfFunction(body_.module.IndexOf(entry_.entry->function));
  body_.env.at = entry_.entry->definition;
  for (const Row& row : kRows) {
    if ((usage.behavior & row.behavior) == 0) continue;
    const Expr* parameter = body_.implicit[static_cast<size_t>(row.which)] =
        BuiltinParameter(row.builtin);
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
    const Expr* y = builder_.Extract(Output(io_.BuiltinPort(BuiltIn::Position, true)), 1);
    body_.Assign(y, builder_.Unary(wgsl::Op::kNegate, y));
  }
  return result_;
}

void EntryPoint::Describe(interface::EntryRecord& record) {
  record.inputs = std::move(io_.inputs());
  record.outputs = std::move(io_.outputs());
}

}  // namespace spv2wgsl::emit
