#include "interface/usage.h"

#include <algorithm>

#include "interface/texture_shape.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::interface {
namespace {

using spv::Op;

constexpr uint32_t kLastMemberBit = 31;  // Stands for that member and all later ones.
constexpr uint32_t kMaxTracedChains = 64;
// Work for each entry point may be linear in the module.
constexpr size_t kMaxEntryPoints = 1024;

bool IsZero(const spirv::Module& module, Id id) {
  return spirv::IsOneOf(module[id].op, Op::OpConstantNull, Op::OpConstant) &&
         spirv::LiteralBits(module, id) == 0U;
}

bool HasAnywhere(const spirv::Module& module, Id variable, spv::Decoration decoration) {
  const spirv::Instruction& type = module[InnermostElement(module, PointeeOf(module, variable))];
  for (uint32_t i = 0; type.op == Op::OpTypeStruct && i < type.size; ++i) {
    if (module.Has(type.id, decoration, i)) return true;
  }
  return module.Has(variable, decoration);
}

// Whether the emitter needs the lane's index or the subgroup's size for this operation.
bool NeedsLane(const spirv::Module& module, const spirv::Instruction& inst) {
  const auto subgroup = As<spirv::SubgroupOperation>(inst);
  if (spirv::IsOneOf(inst.op, Op::OpGroupNonUniformShuffleXor, Op::OpGroupNonUniformShuffleUp,
                     Op::OpGroupNonUniformShuffleDown))
    return module[subgroup.argument].op != Op::OpConstant;
  if (!spirv::IsSubgroupArithmetic(inst.op))
    return spirv::IsBallotQuery(inst.op) || inst.op == Op::OpGroupNonUniformRotateKHR;
  const bool has_scans =
      spirv::IsOneOf(inst.op, Op::OpGroupNonUniformIAdd, Op::OpGroupNonUniformFAdd,
                     Op::OpGroupNonUniformIMul, Op::OpGroupNonUniformFMul);
  return subgroup.operation == spv::GroupOperation::ClusteredReduce ||
         (subgroup.operation != spv::GroupOperation::Reduce && !has_scans);
}

}  // namespace

bool EntryUsage::Uses(Id variable) const {
  return std::binary_search(globals.begin(), globals.end(), variable);
}

Usage::Usage(Environment& env, std::span<const cfg::Graph> graphs)
    : env_(env),
      module_(env.module),
      graphs_(graphs),
      ids_(std::max<Id>(module_.bound(), 1)),
      functions_(module_.functions().size()),
      pairs_(env.options.reflect ? functions_.size() : 0) {
  for (const spirv::Instruction& inst : module_.globals()) {
    if (inst.op == Op::OpVariable) Info(inst.id).root = Info(inst.id).sampler = inst.id;
  }
  SelectEntries();
  const spirv::CallGraph calls(module_);
  for (EntryUsage& entry : entries_) ScanEntry(entry, calls);
  FindUnfilteredSamplers();
  FindSharedData();
}

// Only atomic accesses are seen by other workgroups, or are sure not to be cached.
void Usage::FindSharedData() {
  absl::InlinedVector<Id, 8> variables;
  bool writes = false;
  for (const spirv::Instruction& inst : module_.globals()) {
    if (inst.op != Op::OpVariable || !Has(inst.id, kLoaded | kWritten)) continue;
    const auto storage = As<spirv::Variable>(inst).storage;
    if (!IsResourceStorage(storage) && storage != spv::StorageClass::Workgroup) continue;
    variables.push_back(inst.id);
    writes |= Has(inst.id, kWritten);
  }
  if (!writes) return;

  // One view of a binding may load what another stores.
  const auto slot_of = [&](Id id) {
    const auto binding = module_.Decoration(id, spv::Decoration::Binding);
    return std::tuple(module_.Decoration(id, spv::Decoration::DescriptorSet).value_or(0),
                      binding.value_or(0), binding ? 0 : id);
  };
  absl::flat_hash_map<std::tuple<uint32_t, uint32_t, Id>, std::pair<uint32_t, Uses>> slots;
  for (const Id id : variables) {
    auto& [views, use] = slots[slot_of(id)];
    ++views;
    use |= Of(id);
  }
  for (const Id id : variables) {
    IdInfo& info = Info(id);
    const auto [views, use] = slots[slot_of(id)];
    if (views > 1 && (use & kLoaded) != 0 && (use & kWritten) != 0)
      info.loaded_members = info.written_members = UINT32_MAX;
    if (HasAnywhere(module_, id, spv::Decoration::Coherent)) info.use |= kCoherent;
    if (HasAnywhere(module_, id, spv::Decoration::Volatile)) info.use |= kVolatile;
    const spv::StorageClass storage = StorageOf(module_, id);
    if (storage == spv::StorageClass::Workgroup) info.use &= ~Uses{kCoherent};
    if (!CarriesData(id)) {
      info.use &= ~(kCoherent | kVolatile);
    } else if (Has(id, kCoherent | kVolatile) && storage != spv::StorageClass::UniformConstant) {
      info.use |= kAtomic | kAtomicAnywhere;
    }
  }
}

void Usage::FindUnfilteredSamplers() {
  for (const auto& pairs : pairs_) {
    for (const auto& [image, sampler] : pairs) {
      if (module_[image].op != Op::OpVariable) continue;
      const ImageType type(module_, InnermostElement(module_, PointeeOf(module_, image)));
      if (Has(image, kCompared) || NumericOf(module_, type.sampled_type).IsInteger()) {
        Info(sampler).use |= kUnfiltered;
      }
    }
  }
}

void Usage::SelectEntries() {
  const std::string& wanted = env_.options.entry_point;
  std::string names;
  bool found = false;
  for (const spirv::EntryPoint& entry : module_.entry_points()) {
    if (!wanted.empty() && entry.name != wanted) {
      names += Cat(names.empty() ? "" : ", ", "'", entry.name, "'");
      continue;
    }
    found = true;
    env_.at = entry.definition;
    target::Stage stage = target::Stage::kNone;
    if (entry.model == spv::ExecutionModel::Vertex) stage = target::Stage::kVertex;
    if (entry.model == spv::ExecutionModel::Fragment) stage = target::Stage::kFragment;
    if (entry.model == spv::ExecutionModel::GLCompute) stage = target::Stage::kCompute;
    if (stage == target::Stage::kNone) {
      env_.Unsupported(Cat("the ", spirv::NameOf(entry.model), " stage"),
                       "do this work in a vertex, fragment or compute shader, or choose another "
                       "entry point with --entry-point");
    } else if (module_[entry.function].op != Op::OpFunction) {
      env_.Invalid("an entry point is not a function");
    } else {
      entries_.push_back({&entry, stage, {}});
    }
  }
  env_.at = nullptr;
  if (entries_.size() > kMaxEntryPoints) {
    entries_.clear();
    env_.Error("limit", Cat("the module has more than ", kMaxEntryPoints, " entry points"),
               "translate one at a time, with --entry-point");
  }
  if (found) return;
  if (names.empty()) return env_.Error("entry-point", "the module has no entry point");
  env_.Error("entry-point", Cat("the module has no entry point named '", wanted, "'"),
             Cat("it has ", names));
}

void Usage::ScanEntry(EntryUsage& entry, const spirv::CallGraph& calls) {
  const uint32_t root = module_.IndexOf(entry.entry->function);
  const spirv::CallGraph::Reach reach = calls.From({&root, 1});
  for (const spirv::Instruction* call : reach.recursion) {
    env_.at = call;
    env_.Unsupported("recursion", "rewrite it as a loop");
    is_sound_ = false;
  }
  for (const uint32_t index : reach.functions) {
    env_.at = module_.functions()[index].definition;
    if (graphs_[index].nodes.empty()) {
      env_.Unsupported("a call of an imported function", "link the modules first, with spirv-link");
      is_sound_ = false;
    }
    const FunctionUsage& function = functions_[index];
    in_callee_ = index != root;
    if (!function.IsReached()) ScanFunction(index);
    entry.globals.insert(entry.globals.end(), function.globals.begin(), function.globals.end());
    for (const auto& [image, access] : function.image_access) entry.image_access[image] |= access;
  }
  std::sort(entry.globals.begin(), entry.globals.end());
  entry.globals.erase(std::unique(entry.globals.begin(), entry.globals.end()), entry.globals.end());
}

void Usage::ScanFunction(uint32_t index) {
  current_ = index;
  FunctionUsage& usage = functions_[index];
  for (const spirv::Instruction& parameter : module_.functions()[index].parameters) {
    Info(parameter.id).root = Info(parameter.id).sampler = parameter.id;
  }
  for (const cfg::Node& node : graphs_[index].nodes) {
    if (!node.reachable) continue;
    for (const spirv::Instruction& inst : node.block->body) Scan(inst);
    const Op exit = node.block->terminator->op;
    if (exit == Op::OpKill || exit == Op::OpTerminateInvocation) {
      usage.behavior |= kKills | kHasEffects;
    }
  }
  usage.behavior |= usage.callee_behavior;
  std::sort(usage.passed_inputs.begin(), usage.passed_inputs.end());
  usage.passed_inputs.erase(std::unique(usage.passed_inputs.begin(), usage.passed_inputs.end()),
                            usage.passed_inputs.end());
  usage.order = scanned_++;
}

void Usage::MarkRoot(Id root, Uses use) {
  if (root == 0) return;
  IdInfo& info = Info(root);
  FunctionUsage& function = functions_[current_];
  info.use |= use | kReferenced | (in_callee_ ? Uses{kInCallee} : Uses{0});
  const bool is_variable = module_[root].op == Op::OpVariable;
  const auto storage = As<spirv::Variable>(module_[root]).storage;
  if (is_variable && storage == spv::StorageClass::Function) return;
  if ((use & (kWritten | kAtomic)) != 0) function.behavior |= kHasEffects;
  if ((use & kRead) != 0) function.behavior |= kReadsMemory;
  if (!is_variable) return;
  if (IsResourceStorage(storage) && (use & kWritten) != 0) function.behavior |= kWritesResources;
  if (storage == spv::StorageClass::UniformConstant && entries_.size() > 1 &&
      (use & (kRead | kWritten)) != 0)
    function.image_access.emplace_back(root, use & (kRead | kWritten));
  if (storage == spv::StorageClass::Workgroup) function.behavior |= kUsesWorkgroup;
  // The validator sees this only in an OpStore.
  if (storage == spv::StorageClass::Input && (use & kWritten) != 0)
    env_.Invalid("an input is written");
  if (std::exchange(info.last_user, current_) == current_) return;
  function.globals.push_back(root);
  if (storage == spv::StorageClass::Input &&
      BuiltInOf(module_, root) == spv::BuiltIn::HelperInvocation) {
    helper_query_ = &module_[root];
    function.behavior |= kAsksIfHelper;
  }
  if (storage == spv::StorageClass::Input && IsPassedInput(root))
    function.passed_inputs.push_back(root);
}

void Usage::Mark(Id value, Uses use) {
  const Id root = Info(value).root;
  if (root != 0 && module_[value].type == module_[root].type) {
    use |= kWhole;
    Info(root).members = UINT32_MAX;
  }
  if ((use & kLoaded) != 0) Info(root).loaded_members |= Info(value).within;
  if ((use & kWritten) != 0) Info(root).written_members |= Info(value).within;
  MarkRoot(root, use);
}

void Usage::MarkAccess(Id pointer, Uses use, spv::MemoryAccessMask access) {
  using Mask = spv::MemoryAccessMask;
  const auto has = [&](Mask mask) { return (access & mask) != Mask::MaskNone; };
  if (has(Mask::Volatile)) use |= kVolatile;
  if (has(Mask::MakePointerAvailable | Mask::MakePointerVisible)) use |= kCoherent;
  Mark(pointer, use);
  if ((use & kWritten) != 0) MarkIfPartOfVector(pointer);
}

// WGSL may read and write a whole vector to store one component ("Component Reference from Vector
// Memory View"), which would undo another invocation's store beside it.
void Usage::MarkIfPartOfVector(Id pointer) {
  const spv::StorageClass storage = StorageOf(module_, pointer);
  if (!IsResourceStorage(storage) && storage != spv::StorageClass::Workgroup) return;
  const Id root = Info(pointer).root;
  const Op stored = module_[PointeeOf(module_, pointer)].op;
  if (root == 0 || stored == Op::OpTypeStruct || stored == Op::OpTypeArray ||
      stored == Op::OpTypeMatrix)
    return;

  Id derived = pointer;
  for (uint32_t steps = 0; derived != root; ++steps) {
    const spirv::Instruction& chain = module_[derived];
    if (steps == kMaxTracedChains || chain.op == Op::OpPhi || chain.op == Op::OpSelect)
      return MarkRoot(root, kSplit | kSplitAnywhere);
    derived = As<spirv::AccessChain>(chain).base;  // Or what a copy is of.
    if (!spirv::IsAccessChain(chain.op) || chain.size == 1) continue;
    Id parent = PointeeOf(module_, derived);
    bool may_be_row_major = true;
    for (const Id index : As<spirv::AccessChain>(chain).indices.first(chain.size - 2)) {
      const uint32_t member = ConstantWord(module_, index);
      if (module_[parent].op == Op::OpTypeStruct)
        may_be_row_major = module_.Has(parent, spv::Decoration::RowMajor, member);
      parent = PartType(module_, parent, member);
    }
    // A column of a row-major matrix is a component of each stored row.
    const Op op = module_[parent].op;
    if (op == Op::OpTypeVector ||
        (op == Op::OpTypeMatrix && may_be_row_major && IsResourceStorage(storage)))
      MarkPath(pointer, kSplit, kSplitAnywhere);
    return;
  }
}

void Usage::MarkPath(Id pointer, Use use, Use anywhere) {
  const Id root = Info(pointer).root;
  if (root == 0) return;
  MarkRoot(root, use);
  for (uint32_t steps = 0; pointer != root; ++steps) {
    const spirv::Instruction& chain = module_[pointer];
    if (!spirv::IsAccessChain(chain.op) || steps == kMaxTracedChains)
      return MarkRoot(root, anywhere);
    pointer = As<spirv::AccessChain>(chain).base;
    Id type = PointeeOf(module_, pointer);
    for (const Id index : As<spirv::AccessChain>(chain).indices) {
      const uint32_t member = ConstantWord(module_, index);
      if (module_[type].op == Op::OpTypeStruct) member_uses_[{root, type, member}] |= use;
      type = PartType(module_, type, member);
    }
  }
}

void Usage::Derive(const spirv::Instruction& inst, Id from) {
  const IdInfo source = Info(from);
  Info(inst.id).root = source.root;
  Info(inst.id).sampler = source.sampler;
  if (inst.op != Op::OpPhi && inst.op != Op::OpSelect) Info(inst.id).within = source.within;
  MarkRoot(source.root, 0);
}

void Usage::ScanImage(const spirv::Instruction& inst) {
  using Operand = spv::ImageOperandsMask;
  const auto access = As<spirv::ImageAccess>(inst);
  const IdInfo image = Info(access.image);
  FunctionUsage& function = functions_[current_];
  if (spirv::IsImplicitLevelSample(inst.op) || inst.op == Op::OpImageQueryLod)
    function.behavior |= kUsesQuads;

  Uses use = 0;
  if (spirv::IsSample(inst.op) || spirv::IsGather(inst.op)) {
    const bool compares = spirv::IsComparisonSample(inst.op);
    use = compares ? kCompared : kSampled;
    MarkRoot(image.sampler, use);
    if (!compares && !pairs_.empty()) pairs_[current_].insert({image.root, image.sampler});
    // WGSL's one-dimensional textures have a single level.
    use |= kRead | kBeyond1d;
    const Id offset =
        std::max(access.Operand(Operand::ConstOffset), access.Operand(Operand::Offset));
    if (offset != 0 && spirv::IsSample(inst.op)) sample_offsets_.push_back(offset);
    function.behavior |= kIsConvergent;
  } else if (inst.op == Op::OpImageFetch) {
    use = kRead;
    if (access.Has(Operand::Lod) && !IsZero(module_, access.Operand(Operand::Lod)))
      use |= kBeyond1d;
  } else if (spirv::IsImageAccess(inst.op)) {
    use = inst.op == Op::OpImageRead ? kRead | kLoaded : Uses{kWritten};
    if (access.Has(Operand::MakeTexelAvailable | Operand::MakeTexelVisible)) use |= kCoherent;
    if (access.Has(Operand::VolatileTexel)) use |= kVolatile;
    writes_images_ |= inst.op == Op::OpImageWrite;
    if (As<spirv::TypeImage>(module_.TypeOf(access.image)).dim == spv::Dim::SubpassData)
      function.behavior |= kNeedsPosition;
    return Mark(access.image, use);
  } else if (spirv::IsOneOf(inst.op, Op::OpImageQueryLod, Op::OpImageQueryLevels) ||
             (inst.op == Op::OpImageQuerySizeLod &&
              !IsZero(module_, As<spirv::ImageQuery>(inst).level))) {
    use = kBeyond1d;
    function.behavior |= kIsConvergent;
  }
  MarkRoot(image.root, use);
}

// Modf and Frexp write through their last operand; the InterpolateAt family reads its first.
void Usage::ScanExtended(const spirv::Instruction& inst) {
  const auto call = As<spirv::ExtInst>(inst);
  const auto is_pointer = [&](size_t i) {
    return i < call.operands.size() && module_.TypeOf(call.operands[i]).op == Op::OpTypePointer;
  };
  if (is_pointer(0)) {
    // With one sample, it and the centroid are at the center.
    const bool multisampled = env_.options.sample_count.value_or(1) > 1;
    interpolates_ = true;
    Mark(call.operands[0], kRead);
    if (multisampled || call.number == GLSLstd450InterpolateAtOffset)
      Mark(call.operands[0], kInterpolated);
    if (multisampled && call.number == GLSLstd450InterpolateAtCentroid)
      functions_[current_].behavior |= kNeedsCoverage;
  }
  if (is_pointer(1)) MarkAccess(call.operands[1], kWritten);
}

void Usage::ScanCall(const spirv::Instruction& inst) {
  const auto call = As<spirv::FunctionCall>(inst);
  if (module_[call.function].op != Op::OpFunction) return;
  const uint32_t index = module_.IndexOf(call.function);
  if (index == current_) return;
  FunctionUsage& caller = functions_[current_];
  const FunctionUsage& callee = functions_[index];
  caller.callee_behavior |= callee.behavior;
  for (const Id input : callee.passed_inputs) MarkRoot(input, 0);
  const auto parameters = module_.functions()[index].parameters;
  if (parameters.size() != call.arguments.size()) return;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const Id argument = call.arguments[i];
    const Uses use = Of(parameters[i].id);
    if (Info(argument).sampler != Info(argument).root) {
      MarkRoot(Info(argument).sampler, use & (kSampled | kCompared));
    }
    MarkAccess(argument, use);
    if ((use & kAtomic) != 0) Mark(argument, kAtomicAnywhere);
    if ((use & kSplit) != 0) Mark(argument, kSplitAnywhere);
  }
  if (pairs_.empty()) return;
  const auto in_caller = [&](Id root, Id IdInfo::*half) {
    if (module_[root].op != Op::OpFunctionParameter) return root;
    const auto position = &module_[root] - parameters.data();
    const bool is_parameter = position >= 0 && static_cast<size_t>(position) < parameters.size();
    return is_parameter ? Info(call.arguments[static_cast<size_t>(position)]).*half : root;
  };
  for (const auto& [image, sampler] : pairs_[index]) {
    if (module_[image].op == Op::OpVariable && module_[sampler].op == Op::OpVariable) continue;
    pairs_[current_].insert(
        {in_caller(image, &IdInfo::root), in_caller(sampler, &IdInfo::sampler)});
  }
}

void Usage::Scan(const spirv::Instruction& inst) {
  FunctionUsage& function = functions_[current_];
  switch (inst.op) {
    case Op::OpVariable:
      Info(inst.id).root = Info(inst.id).sampler = inst.id;
      return;
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain: {
      const auto chain = As<spirv::AccessChain>(inst);
      Derive(inst, chain.base);
      const Id root = Info(inst.id).root;
      if (chain.indices.empty() || module_[chain.base].type != module_[root].type) return;
      const uint32_t member =
          1U << std::min(ConstantWord(module_, chain.indices[0]), kLastMemberBit);
      Info(root).members |= member;
      if (module_[PointeeOf(module_, root)].op == Op::OpTypeStruct) Info(inst.id).within = member;
      return;
    }
    case Op::OpCopyObject:
    case Op::OpImage:
    case Op::OpCompositeExtract:
      if (IsOpaque(module_, inst.type)) Derive(inst, As<spirv::Unary>(inst).operand);
      return;
    case Op::OpPhi:
    case Op::OpSelect:
    case Op::OpPtrAccessChain:
      if (!IsOpaque(module_, inst.type)) return;
      // The emitter refuses a choice between roots, so any operand that has one will do.
      for (const Id source : inst.From(0)) {
        if (Info(source).root != 0) Derive(inst, source);
      }
      return;
    case Op::OpSampledImage:
      Derive(inst, As<spirv::SampledImage>(inst).image);
      Info(inst.id).sampler = Info(As<spirv::SampledImage>(inst).sampler).root;
      return;
    case Op::OpLoad: {
      const auto load = As<spirv::Load>(inst);
      if (StorageOf(module_, load.pointer) == spv::StorageClass::UniformConstant)
        return Derive(inst, load.pointer);
      return MarkAccess(load.pointer, kRead | kLoaded, As<spirv::MemoryOperands>(inst).access);
    }
    case Op::OpArrayLength:
      return MarkRoot(Info(As<spirv::ArrayLength>(inst).structure).root, kMeasured);
    case Op::OpCopyMemory:
      MarkAccess(As<spirv::CopyMemory>(inst).from, kRead | kLoaded,
                 As<spirv::MemoryOperands>(inst).access);
      [[fallthrough]];
    case Op::OpStore:
      return MarkAccess(As<spirv::Store>(inst).pointer, kWritten,
                        As<spirv::MemoryOperands>(inst).access);
    case Op::OpExtInst:
      return ScanExtended(inst);
    case Op::OpFunctionCall:
      return ScanCall(inst);
    case Op::OpMemoryBarrier:
      fence_semantics_ |= ConstantWord(module_, As<spirv::Barrier>(inst).semantics);
      return;
    case Op::OpControlBarrier:
      has_barrier_ = true;
      function.behavior |= kHasEffects;
      if (ConstantWord(module_, As<spirv::Barrier>(inst).execution_scope) ==
          spirv::Word(spv::Scope::Workgroup))
        function.behavior |= kUsesWorkgroup;
      return;
    case Op::OpDemoteToHelperInvocation:
      demotes_ = true;
      function.behavior |= kDemotes | kHasEffects;
      return;
    case Op::OpIsHelperInvocationEXT:
      helper_query_ = &inst;
      function.behavior |= kAsksIfHelper | kReadsMemory;
      return;
    default:
      break;
  }
  if (spirv::IsImageAccess(inst.op) || spirv::IsImageQuery(inst.op)) {
    ScanImage(inst);
  } else if (spirv::IsDerivative(inst.op)) {
    function.behavior |= kIsConvergent | kUsesQuads;
  } else if (spirv::IsAtomic(inst.op)) {
    const Id pointer = As<spirv::Atomic>(inst).pointer;
    Mark(pointer, kAtomic | kRead | kWritten);
    MarkPath(pointer, kAtomic, kAtomicAnywhere);
    function.behavior |= kUsesAtomics;
    atomics_.push_back(&inst);
  } else if (spirv::IsSubgroupOperation(inst.op)) {
    function.behavior |= kIsConvergent | kUsesSubgroups;
    if (NeedsLane(module_, inst)) function.behavior |= kNeedsLane;
  }
}

bool Usage::UsesMember(Id variable, uint32_t member) const {
  return variable < ids_.size() &&
         (ids_[variable].members >> std::min(member, kLastMemberBit) & 1) != 0;
}

Uses Usage::OfMember(Id variable, Id type, uint32_t member) const {
  const auto found = member_uses_.find(std::tuple(variable, type, member));
  Uses use = found != member_uses_.end() ? found->second : 0;
  if (Has(variable, kAtomicAnywhere)) use |= kAtomic;
  if (Has(variable, kSplitAnywhere)) use |= kSplit;
  return use;
}

bool Usage::CarriesData(Id variable) const {
  return variable < ids_.size() &&
         (ids_[variable].loaded_members & ids_[variable].written_members) != 0;
}

bool Usage::IsPassedInput(Id variable) const {
  using enum spv::BuiltIn;
  constexpr spv::BuiltIn kPassed[] = {NumWorkgroups,      WorkgroupSize,
                                      WorkgroupId,        LocalInvocationId,
                                      GlobalInvocationId, LocalInvocationIndex,
                                      SubgroupSize,       NumSubgroups,
                                      SubgroupId,         SubgroupLocalInvocationId};
  const std::optional<spv::BuiltIn> builtin = BuiltInOf(module_, variable);
  return builtin && std::ranges::count(kPassed, *builtin) != 0;
}

}  // namespace spv2wgsl::interface
