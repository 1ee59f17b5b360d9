#include "interface/stage_io.h"

#include <algorithm>

#include "spirv/shape.h"
#include "target/limits.h"

namespace spv2wgsl::interface {
namespace {

using spv::BuiltIn;
using spv::Decoration;
using spv::Op;
using target::Interpolation;
using target::TypeKind;
namespace values = target::builtin;

constexpr uint32_t kNoMember = spirv::Module::kNoMember;

enum Where : uint8_t {
  kVertexIn = 1,
  kVertexOut = 2,
  kFragmentIn = 4,
  kFragmentOut = 8,
  kComputeIn = 16
};

struct BuiltinRow {
  BuiltIn builtin;
  uint8_t where;
  const target::BuiltinValue* value = nullptr;  // Null if the emitter makes it, with this type:
  TypeKind scalar = value != nullptr ? value->scalar : TypeKind::kU32;
  uint32_t width = value != nullptr ? value->width : 1;
};

constexpr uint8_t kSubgroupStages = kFragmentIn | kComputeIn;
constexpr BuiltinRow kBuiltins[] = {
    {BuiltIn::Position, kVertexOut, &values::kPosition},
    {BuiltIn::FragCoord, kFragmentIn, &values::kPosition},
    {BuiltIn::VertexIndex, kVertexIn, &values::kVertexIndex},
    {BuiltIn::InstanceIndex, kVertexIn, &values::kInstanceIndex},
    {BuiltIn::ClipDistance, kVertexOut, &values::kClipDistances},
    {BuiltIn::FrontFacing, kFragmentIn, &values::kFrontFacing},
    {BuiltIn::FragDepth, kFragmentOut, &values::kFragDepth},
    {BuiltIn::SampleId, kFragmentIn, &values::kSampleIndex},
    {BuiltIn::SampleMask, kFragmentIn | kFragmentOut, &values::kSampleMask},
    {BuiltIn::PrimitiveId, kFragmentIn, &values::kPrimitiveIndex},
    {BuiltIn::LocalInvocationId, kComputeIn, &values::kLocalInvocationId},
    {BuiltIn::LocalInvocationIndex, kComputeIn, &values::kLocalInvocationIndex},
    {BuiltIn::GlobalInvocationId, kComputeIn, &values::kGlobalInvocationId},
    {BuiltIn::WorkgroupId, kComputeIn, &values::kWorkgroupId},
    {BuiltIn::NumWorkgroups, kComputeIn, &values::kNumWorkgroups},
    {BuiltIn::SubgroupSize, kSubgroupStages, &values::kSubgroupSize},
    {BuiltIn::SubgroupLocalInvocationId, kSubgroupStages, &values::kSubgroupInvocationId},
    {BuiltIn::SubgroupId, kComputeIn, &values::kSubgroupId},
    {BuiltIn::NumSubgroups, kComputeIn, &values::kNumSubgroups},
    {BuiltIn::SubgroupEqMask, kSubgroupStages, nullptr, TypeKind::kU32, 4},
    {BuiltIn::SubgroupGeMask, kSubgroupStages, nullptr, TypeKind::kU32, 4},
    {BuiltIn::SubgroupGtMask, kSubgroupStages, nullptr, TypeKind::kU32, 4},
    {BuiltIn::SubgroupLeMask, kSubgroupStages, nullptr, TypeKind::kU32, 4},
    {BuiltIn::SubgroupLtMask, kSubgroupStages, nullptr, TypeKind::kU32, 4},
    {BuiltIn::PointSize, kVertexOut, nullptr, TypeKind::kF32},
    {BuiltIn::PointCoord, kFragmentIn, nullptr, TypeKind::kF32, 2},
    {BuiltIn::SamplePosition, kFragmentIn, nullptr, TypeKind::kF32, 2},
    {BuiltIn::HelperInvocation, kFragmentIn, nullptr, TypeKind::kBool},
    {BuiltIn::BaseVertex, kVertexIn},
    {BuiltIn::BaseInstance, kVertexIn},
    {BuiltIn::DrawIndex, kVertexIn},
    {BuiltIn::ViewIndex, kVertexIn | kFragmentIn},
    {BuiltIn::DeviceIndex, kVertexIn | kFragmentIn | kComputeIn},
};

const BuiltinRow* FindBuiltin(Environment& env, BuiltIn builtin, target::Stage stage,
                              bool is_output) {
  const int where = (is_output ? 2 : 1) << (2 * (static_cast<int>(stage) - 1));
  for (const BuiltinRow& row : kBuiltins) {
    if (row.builtin == builtin && (row.where & where) != 0) return &row;
  }
  std::string_view hint = "compile the shader without it";
  if (builtin == BuiltIn::Layer || builtin == BuiltIn::ViewportIndex) {
    hint = "draw each layer or viewport in a pass of its own";
  } else if (builtin == BuiltIn::CullDistance || builtin == BuiltIn::ClipDistance) {
    hint = "pass the distance as an ordinary varying, and discard where it is negative";
  }
  env.Unsupported(Cat("the built-in ", spirv::NameOf(builtin),
                      is_output ? " as an output" : " as an input", " of this stage"),
                  hint);
  return nullptr;
}

// Whether `type` is the one that Vulkan gives the built-in. An integer has either signedness.
bool Fits(const spirv::Module& module, const BuiltinRow& row, Id type) {
  if (row.builtin == BuiltIn::SampleMask || row.builtin == BuiltIn::ClipDistance)
    type = module[type].op == Op::OpTypeArray ? ElementOf(module[type]) : 0;
  const spirv::Shape shape = spirv::ShapeOf(module, type);
  if (row.scalar == TypeKind::kBool) return shape.Of(Op::OpTypeBool, 1);
  return shape.bits == 32 &&
         shape.Of(row.scalar == TypeKind::kF32 ? Op::OpTypeFloat : Op::OpTypeInt, row.width);
}

void MakeFlat(target::IoAttributes& io) {
  if (io.interpolation.kind != Interpolation::kFlat)
    io.interpolation = target::InterpolationOf(Interpolation::kFlat);
}

class StageIo {
 public:
  StageIo(Environment& env, const Usage& usage, TypeTable& types, Entry& planned)
      : env_(env),
        module_(env.module),
        usage_(usage),
        types_(types),
        entry_(*planned.usage),
        planned_(planned) {}

  void Run();

 private:
  struct Cursor {
    uint32_t location = 0;
    std::optional<uint32_t> component;
    int blend_src = -1;
    Interpolation interpolation;
    absl::InlinedVector<uint32_t, 2> path;
  };

  // The index of the port for a built-in that WGSL has, which is added if it is not there yet.
  uint32_t BuiltinPort(BuiltIn builtin, bool is_output);
  void AddImpliedInputs();
  void PlanResult();
  void AddVariable(Id variable);
  void AddBuiltin(Varying& varying, Id decorated, uint32_t member);
  void Spread(Varying& varying, Id type, std::string_view name, Cursor& cursor);
  void AddPiece(Varying& varying, Id type, std::string_view name, Cursor& cursor);
  Interpolation InterpolationOf(const Varying& varying) const;
  bool IsInterStage(bool is_output) const {
    return is_output == (entry_.stage == target::Stage::kVertex);
  }
  void CheckBlendSources();
  void Share(Port& port, const target::Type* value, bool inter_stage);
  bool AsksForEachSample(Id input) const;
  bool IsSetByInitializer(Id output, spv::BuiltIn builtin) const;
  bool HasEarlyTests() const;

  Environment& env_;
  const spirv::Module& module_;
  const Usage& usage_;
  TypeTable& types_;
  const EntryUsage& entry_;
  Entry& planned_;
  std::vector<Port>& inputs_ = planned_.inputs;
  std::vector<Port>& outputs_ = planned_.outputs;
};

void StageIo::Run() {
  absl::InlinedVector<Id, 16> listed(entry_.entry->interface.begin(),
                                     entry_.entry->interface.end());
  listed.insert(listed.end(), entry_.globals.begin(), entry_.globals.end());
  std::sort(listed.begin(), listed.end());
  listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
  const auto place = [&](Id id) {
    return std::pair(module_.Decoration(id, Decoration::Location), id);
  };
  std::sort(listed.begin(), listed.end(), [&](Id a, Id b) { return place(a) < place(b); });
  planned_.varyings.reserve(listed.size());
  inputs_.reserve(listed.size());
  outputs_.reserve(listed.size());
  absl::InlinedVector<Id, 8> unread;
  for (const Id variable : listed) {
    const spv::StorageClass storage = StorageOf(module_, variable);
    // The next stage may read an output that this one never writes.
    if (storage == spv::StorageClass::Output ||
        (storage == spv::StorageClass::Input && entry_.Uses(variable))) {
      AddVariable(variable);
    } else if (storage == spv::StorageClass::Input && entry_.stage == target::Stage::kFragment) {
      unread.push_back(variable);
    }
    planned_.runs_for_each_sample |=
        storage == spv::StorageClass::Input && AsksForEachSample(variable);
  }
  // An input that is only listed still has its effects: on the type of a location that it shares,
  // and on how often the shader runs.
  for (const Id variable : unread) {
    const auto location = module_.Decoration(variable, Decoration::Location);
    const Numeric type = NumericOf(module_, PointeeOf(module_, variable));
    for (Port& port : inputs_) {
      if (port.io.builtin == nullptr && port.io.location == location && type.bits == 32 &&
          (type.IsInteger() || type.IsFloat()))
        Share(port, types_.Of(PointeeOf(module_, variable)), true);
    }
  }
  env_.at = entry_.entry->definition;
  const auto is_per_sample = [](const Port& port) {
    return port.io.interpolation.place == Interpolation::kSample;
  };
  if (std::ranges::any_of(inputs_, is_per_sample)) {
    planned_.runs_for_each_sample = true;
  } else if (planned_.runs_for_each_sample) {
    BuiltinPort(BuiltIn::SampleId, false);
  }
  if (entry_.stage == target::Stage::kVertex) BuiltinPort(BuiltIn::Position, true);
  CheckBlendSources();
  AddImpliedInputs();
  PlanResult();
}

// The built-ins from which the emitter makes what WGSL lacks.
void StageIo::AddImpliedInputs() {
  const auto need = [&](bool is_needed, BuiltIn builtin) {
    if (is_needed) BuiltinPort(builtin, false);
  };
  for (const Varying& varying : planned_.varyings) {
    if (varying.is_output) continue;
    env_.at = &module_[varying.variable];
    if (!varying.builtin) {
      need(usage_.Has(varying.variable, kInterpolated) && !varying.pieces.empty() &&
               inputs_[varying.pieces[0].port].io.interpolation.kind == Interpolation::kPerspective,
           BuiltIn::FragCoord);
      continue;
    }
    const BuiltIn which = *varying.builtin;
    const bool counts_up = which == BuiltIn::SubgroupGeMask || which == BuiltIn::SubgroupGtMask;
    need(counts_up, BuiltIn::SubgroupSize);
    need(counts_up || which == BuiltIn::SubgroupEqMask || which == BuiltIn::SubgroupLeMask ||
             which == BuiltIn::SubgroupLtMask,
         BuiltIn::SubgroupLocalInvocationId);
    need(which == BuiltIn::SamplePosition ||
             (which == BuiltIn::SampleMask && planned_.runs_for_each_sample),
         BuiltIn::SampleId);
    need(which == BuiltIn::SamplePosition && !env_.options.sample_count, BuiltIn::FragCoord);
  }
  env_.at = entry_.entry->definition;
  const uint16_t behavior = usage_.OfFunction(module_.IndexOf(entry_.entry->function)).behavior;
  need((behavior & kNeedsPosition) != 0, BuiltIn::FragCoord);
  need((behavior & kNeedsCoverage) != 0, BuiltIn::SampleMask);
  need((behavior & kNeedsLane) != 0, BuiltIn::SubgroupLocalInvocationId);
  need((behavior & kNeedsLane) != 0, BuiltIn::SubgroupSize);
}

void StageIo::PlanResult() {
  if (outputs_.empty()) return;
  if (outputs_.size() == 1) {
    planned_.result = outputs_[0].type;
    outputs_[0].name = target::Sanitize(env_.arena, outputs_[0].name, "out");
    return;
  }
  absl::InlinedVector<target::Member, 8> members;
  for (const Port& port : outputs_)
    members.push_back({port.name, port.type, 0, env_.arena.New<target::IoAttributes>(port.io)});
  planned_.result = env_.types.Struct(
      entry_.stage == target::Stage::kVertex ? "VertexOutput" : "FragmentOutput", members);
  for (size_t i = 0; i < outputs_.size(); ++i) outputs_[i].name = planned_.result->members[i].name;
}

// Vulkan, "Sample Shading". The option `interpolation` overrides what a varying says.
bool StageIo::AsksForEachSample(Id input) const {
  if (entry_.stage != target::Stage::kFragment) return false;
  const auto asks = [&](Id id, uint32_t member) {
    const std::optional<BuiltIn> builtin = BuiltInOf(module_, id, member);
    const uint32_t location =
        module_.Decoration(id, Decoration::Location, member).value_or(UINT32_MAX);
    return builtin == BuiltIn::SampleId || builtin == BuiltIn::SamplePosition ||
           (module_.Has(id, Decoration::Sample, member) &&
            !env_.options.interpolation.contains(location));
  };
  const spirv::Instruction& type = module_[PointeeOf(module_, input)];
  for (uint32_t i = 0; type.op == Op::OpTypeStruct && i < type.size; ++i) {
    if (asks(type.id, i)) return true;
  }
  return asks(input, kNoMember);
}

// A distance of zero clips nothing, a positive one culls nothing, and a point's size has no port.
bool StageIo::IsSetByInitializer(Id output, BuiltIn builtin) const {
  const Id initializer = InitializerOf(module_, output);
  if (initializer == 0 || builtin == BuiltIn::PointSize) return false;
  if (builtin == BuiltIn::Position || builtin == BuiltIn::FragDepth ||
      builtin == BuiltIn::SampleMask)
    return true;
  const spirv::Instruction& type = module_[PointeeOf(module_, output)];
  Id value = initializer;
  if (type.op == Op::OpTypeStruct && spirv::IsCompositeConstant(module_[initializer].op)) {
    for (uint32_t i = 0; i < type.size; ++i) {
      if (BuiltInOf(module_, type.id, i) == builtin) value = module_[initializer][i];
    }
  }
  const auto may_be_set = [&](Id part) {
    if (spirv::IsSpecConstant(module_[part].op)) return true;
    const uint32_t bits = ConstantWord(module_, part);
    return builtin == BuiltIn::CullDistance ? !(spirv::FloatValue(bits, 32) >= 0) : bits != 0;
  };
  return spirv::IsCompositeConstant(module_[value].op)
             ? std::ranges::any_of(module_[value].From(0), may_be_set)
             : may_be_set(value);
}

bool StageIo::HasEarlyTests() const {
  return std::ranges::any_of(module_.execution_modes(), [&](const spirv::Instruction& inst) {
    const auto mode = As<spirv::ExecutionMode>(inst);
    return mode.function == entry_.entry->function &&
           mode.mode == spv::ExecutionMode::EarlyFragmentTests;
  });
}

// Gives a port room for another variable. Both stages come to one type, in whatever order they
// declare its variables: floats as f32, and anything else that is mixed as the bits of a flat u32.
void StageIo::Share(Port& port, const target::Type* value, bool inter_stage) {
  TypeKind scalar = port.type->Scalar()->kind;
  if (port.type->Scalar() != value->Scalar()) {
    if (!inter_stage && port.type->IsFloat() != value->IsFloat())
      env_.Invalid("an integer and a float share a vertex attribute or a color");
    if (port.type->IsFloat() && value->IsFloat()) {
      scalar = TypeKind::kF32;
    } else if (inter_stage) {
      scalar = TypeKind::kU32;
      MakeFlat(port.io);
    }
  }
  port.type = env_.types.Vector(scalar, 4);
}

void StageIo::CheckBlendSources() {
  const auto second = std::find_if(outputs_.begin(), outputs_.end(),
                                   [](const Port& port) { return port.io.blend_src == 1; });
  if (second == outputs_.end()) return;
  env_.Require(target::kDualSourceBlending);
  const target::Type* type = second->type;
  bool has_first = false;
  for (Port& port : outputs_) {
    if (port.io.builtin != nullptr) continue;
    if (port.io.location != 0 || port.type->Scalar() != type->Scalar()) {
      env_.Unsupported("dual-source blending with outputs of several types or locations",
                       "write only the two colors at location 0");
    }
    if (port.type != type) type = env_.types.Vector(type->Scalar()->kind, 4);
    has_first |= port.io.blend_src < 0;
    port.io.blend_src = std::max(port.io.blend_src, 0);
  }
  if (!has_first) outputs_.push_back({{.blend_src = 0}, "first_source"});
  for (Port& port : outputs_) {
    if (port.io.builtin == nullptr) port.type = type;
  }
}

uint32_t StageIo::BuiltinPort(BuiltIn builtin, bool is_output) {
  std::vector<Port>& ports = is_output ? outputs_ : inputs_;
  const BuiltinRow* row = FindBuiltin(env_, builtin, entry_.stage, is_output);
  if (row == nullptr) row = &kBuiltins[0];
  const target::BuiltinValue& value = *row->value;
  const auto found =
      std::ranges::find_if(ports, [&](const Port& port) { return port.io.builtin == &value; });
  if (found != ports.end()) return static_cast<uint32_t>(found - ports.begin());
  if (value.extension != 0) env_.Require(static_cast<target::Extension>(value.extension));
  ports.push_back({{.builtin = &value}, value.name, env_.types.Vector(value.scalar, value.width)});
  return static_cast<uint32_t>(ports.size() - 1);
}

void StageIo::AddBuiltin(Varying& varying, Id decorated, uint32_t member) {
  const BuiltIn builtin = varying.builtin.value_or(BuiltIn::Max);
  const BuiltinRow* row = FindBuiltin(env_, builtin, entry_.stage, varying.is_output);
  if (row == nullptr) return;
  if (!Fits(module_, *row, varying.type))
    return env_.Invalid(Cat("the built-in ", spirv::NameOf(builtin), " has the wrong type"));
  if (varying.name.empty())
    varying.name = row->value == nullptr ? spirv::NameOf(builtin) : row->value->name;
  // Early tests take the depth of the primitive, whatever the shader writes.
  if (row->value == nullptr || (builtin == BuiltIn::FragDepth && HasEarlyTests())) return;
  Piece piece = {{}, varying.type, BuiltinPort(builtin, varying.is_output)};
  Port& port = (varying.is_output ? outputs_ : inputs_)[piece.port];
  if (builtin == BuiltIn::SampleMask) {
    piece.path = {0};
    piece.type = ElementOf(module_[varying.type]);
  } else if (builtin == BuiltIn::ClipDistance) {
    port.type = types_.Of(varying.type);
    if (port.type->count > target::kMaxClipDistances)
      env_.Unsupported(Cat("more than ", target::kMaxClipDistances, " clip distances"),
                       "use fewer");
  } else if (builtin == BuiltIn::Position) {
    port.io.invariant = module_.Has(decorated, Decoration::Invariant, member) ||
                        module_.Has(varying.variable, Decoration::Invariant);
  }
  if (port.type == types_.Of(varying.type)) port.name = varying.name;
  varying.pieces.push_back(std::move(piece));
}

Interpolation StageIo::InterpolationOf(const Varying& varying) const {
  const Id type = PointeeOf(module_, varying.variable);
  const auto has = [&](Decoration decoration) {
    return module_.Has(varying.variable, decoration) ||
           (varying.member != kNoMember && module_.Has(type, decoration, varying.member));
  };
  if (has(Decoration::PerVertexKHR) || has(Decoration::PerPrimitiveEXT) ||
      has(Decoration::ExplicitInterpAMD)) {
    env_.Unsupported("a per-vertex or per-primitive input (FragmentBarycentric, MeshShading)",
                     "pass each vertex's value as a flat varying");
  }
  if (has(Decoration::Flat)) return target::InterpolationOf(Interpolation::kFlat);
  Interpolation::Place place =
      has(Decoration::Centroid) ? Interpolation::kCentroid : Interpolation::kCenter;
  if (has(Decoration::Sample)) place = Interpolation::kSample;
  return target::InterpolationOf(
      has(Decoration::NoPerspective) ? Interpolation::kLinear : Interpolation::kPerspective, place);
}

void StageIo::AddVariable(Id variable) {
  env_.at = &module_[variable];
  const spirv::Instruction& type = module_[PointeeOf(module_, variable)];
  const bool is_output = StorageOf(module_, variable) == spv::StorageClass::Output;
  const bool is_struct = type.op == Op::OpTypeStruct;
  Cursor cursor;
  cursor.location = module_.Decoration(variable, Decoration::Location).value_or(0);
  if (module_.Decoration(variable, Decoration::Index).value_or(0) != 0 && is_output &&
      !IsInterStage(true)) {
    cursor.blend_src = 1;
  }
  for (uint32_t i = 0; i < (is_struct ? type.size : 1); ++i) {
    const uint32_t member = is_struct ? i : kNoMember;
    const Id decorated = is_struct ? type.id : variable;
    Varying varying = {variable, member, is_struct ? type[i] : type.id,
                       is_struct ? module_.MemberName(type.id, i) : module_.Name(variable),
                       is_output};
    if (const auto builtin = BuiltInOf(module_, decorated, member)) {
      varying.builtin = builtin;
      const bool is_used = entry_.Uses(variable) && (!is_struct || usage_.UsesMember(variable, i));
      if (!is_used && !(is_output && IsSetByInitializer(variable, *varying.builtin))) continue;
      AddBuiltin(varying, decorated, member);
    } else {
      cursor.location =
          module_.Decoration(decorated, Decoration::Location, member).value_or(cursor.location);
      cursor.component = module_.Decoration(decorated, Decoration::Component, member);
      if (IsInterStage(is_output)) cursor.interpolation = InterpolationOf(varying);
      if (varying.name.empty()) {
        varying.name = env_.arena.Copy(Cat(is_output ? "out" : "in", cursor.location));
      }
      Spread(varying, varying.type, varying.name, cursor);
    }
    planned_.varyings.push_back(std::move(varying));
  }
}

void StageIo::Spread(Varying& varying, Id type, std::string_view name, Cursor& cursor) {
  const Op op = module_[type].op;
  if (op != Op::OpTypeStruct && op != Op::OpTypeArray && op != Op::OpTypeMatrix) {
    return AddPiece(varying, type, name, cursor);
  }
  for (uint32_t i = 0;
       i < types_.PartCount(type) && !env_.diagnostics.failed() && !env_.Exhausted(); ++i) {
    const std::string_view member = op == Op::OpTypeStruct ? module_.MemberName(type, i) : "";
    cursor.path.push_back(i);
    Spread(varying, PartType(module_, type, i),
           env_.arena.Copy(member.empty() ? Cat(name, "_", i) : Cat(name, "_", member)), cursor);
    cursor.path.pop_back();
  }
}

void StageIo::AddPiece(Varying& varying, Id type, std::string_view name, Cursor& cursor) {
  const target::Type* value = types_.Of(type);
  const uint32_t location = cursor.location++;
  const uint32_t component = cursor.component.value_or(0);
  if (location >= target::kMaxLocations || entry_.stage == target::Stage::kCompute) {
    return env_.Unsupported(Cat("location ", location, " in this stage"),
                            "pass the data in a buffer");
  }
  if ((!value->IsInteger() && !value->IsFloat()) || component > 3 ||
      component + value->Width() > 4) {
    return env_.Unsupported(Cat("an input or output of type ", value->name),
                            "pass it as 32-bit numbers");
  }
  const bool inter_stage = IsInterStage(varying.is_output);
  target::IoAttributes io = {{}, location, cursor.interpolation, cursor.blend_src};
  if (const auto chosen = env_.options.interpolation.find(location);
      inter_stage && chosen != env_.options.interpolation.end()) {
    io.interpolation = *target::FindInterpolation(chosen->second);
  }
  if (inter_stage && value->IsInteger()) MakeFlat(io);

  std::vector<Port>& ports = varying.is_output ? outputs_ : inputs_;
  auto port = std::find_if(ports.begin(), ports.end(), [&](const Port& each) {
    return each.io.builtin == nullptr && each.io.location == location &&
           each.io.blend_src == io.blend_src;
  });
  if (port != ports.end()) {
    Share(*port, value, inter_stage);
  } else {
    port = ports.insert(port, {io, name, value});
  }
  // An output must have every channel of its target, and no core target format has three.
  const bool lacks_alpha = varying.is_output && !inter_stage && value->Width() == 3;
  if (cursor.component || lacks_alpha || (inter_stage && env_.options.pad_varyings)) {
    port->type = env_.types.Vector(port->type->Scalar()->kind, 4);
  }
  varying.pieces.push_back(
      {cursor.path, type, static_cast<uint32_t>(port - ports.begin()), component});
}

}  // namespace

void PlanStageIo(Environment& env, const Usage& usage, TypeTable& types, Entry& entry) {
  StageIo(env, usage, types, entry).Run();
}

bool IsTranslated(BuiltIn builtin) {
  return builtin == BuiltIn::WorkgroupSize ||
         std::ranges::count(kBuiltins, builtin, &BuiltinRow::builtin) != 0;
}

}  // namespace spv2wgsl::interface
