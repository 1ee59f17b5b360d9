#include "interface/usage.h"

#include <algorithm>

#include "interface/image_operands.h"
#include "interface/texture_shape.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace spv2wgsl::interface {
namespace {

using spv::Op;

constexpr uint32_t kLastMemberBit = 31;  // Stands for that member and all later ones.
constexpr uint32_t kOnStack = UINT32_MAX - 1;
constexpr uint32_t kMaxTracedChains = 64;
// Work for each entry point may be linear in the module.
constexpr size_t kMaxEntryPoints = 1024;

bool IsAccessChain(Op op) { return op == Op::OpAccessChain || op == Op::OpInBoundsAccessChain; }

bool IsZero(const spirv::Module& module, Id id) {
  return module[id].op == Op::OpConstantNull ||
         (module[id].op == Op::OpConstant && module[id][0] == 0);
}

bool HasAnywhere(const spirv::Module& module, Id variable, spv::Decoration decoration) {
  const spirv::Instruction& type = module[InnermostElement(module, PointeeOf(module, variable))];
  for (uint32_t i = 0; type.op == Op::OpTypeStruct && i < type.size; ++i) {
    if (module.Has(type.id, decoration, i)) return true;
  }
  return module.Has(variable, decoration);
}

bool NeedsLane(const spirv::Module& module, const spirv::Instruction& inst) {
  if (inst.op == Op::OpGroupNonUniformShuffleXor || inst.op == Op::OpGroupNonUniformShuffleUp ||
      inst.op == Op::OpGroupNonUniformShuffleDown) {
    return module[inst[2]].op != Op::OpConstant;
  }
  if (inst.op >= Op::OpGroupNonUniformIAdd && inst.op <= Op::OpGroupNonUniformLogicalXor) {
    const auto operation = static_cast<spv::GroupOperation>(inst[1]);
    return operation == spv::GroupOperation::ClusteredReduce ||
           (operation != spv::GroupOperation::Reduce && inst.op > Op::OpGroupNonUniformFMul);
  }
  return (inst.op >= Op::OpGroupNonUniformInverseBallot &&
          inst.op <= Op::OpGroupNonUniformBallotFindMSB) ||
         inst.op == Op::OpGroupNonUniformRotateKHR;
}

bool HasImplicitLevel(Op op) {
  return op == Op::OpImageSampleImplicitLod || op == Op::OpImageSampleDrefImplicitLod ||
         op == Op::OpImageSampleProjImplicitLod || op == Op::OpImageSampleProjDrefImplicitLod ||
         op == Op::OpImageQueryLod;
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
  for (EntryUsage& entry : entries_) {
    WalkCallGraph(module_.IndexOf(entry.entry->function));
    CollectGlobals(entry);
  }
  FindUnfilteredSamplers();
  FindSharedData();
}

// Only atomic accesses are seen by other workgroups, or are sure not to be cached.
void Usage::FindSharedData() {
  absl::InlinedVector<Id, 8> variables;
  bool writes = false;
  for (const spirv::Instruction& inst : module_.globals()) {
    if (inst.op != Op::OpVariable || !Has(inst.id, kLoaded | kWritten)) continue;
    const auto storage = static_cast<spv::StorageClass>(inst[0]);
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
    wgsl::Stage stage = wgsl::Stage::kNone;
    if (entry.model == spv::ExecutionModel::Vertex) stage = wgsl::Stage::kVertex;
    if (entry.model == spv::ExecutionModel::Fragment) stage = wgsl::Stage::kFragment;
    if (entry.model == spv::ExecutionModel::GLCompute) stage = wgsl::Stage::kCompute;
    if (stage == wgsl::Stage::kNone) {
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

void Usage::WalkCallGraph(uint32_t root) {
  struct Frame {
    uint32_t function;
    size_t next_callee;
  };
  absl::InlinedVector<Frame, 8> stack;
  const auto enter = [&](uint32_t index) {
    FunctionUsage& usage = functions_[index];
    env_.at = module_.functions()[index].definition;
    is_sound_ &= usage.order != kOnStack && !graphs_[index].nodes.empty();
    if (usage.order == kOnStack) env_.Unsupported("recursion", "rewrite it as a loop");
    if (usage.order != UINT32_MAX) return;
    if (graphs_[index].nodes.empty()) {
      env_.Unsupported("a call of an imported function", "link the modules first, with spirv-link");
    }
    usage.order = kOnStack;
    for (const cfg::Node& node : graphs_[index].nodes) {
      if (!node.reachable) continue;
      for (const spirv::Instruction& inst : node.block->body) {
        if (inst.op == Op::OpFunctionCall && module_[inst[0]].op == Op::OpFunction) {
          usage.callees.push_back(module_.IndexOf(inst[0]));
        }
      }
    }
    stack.push_back({index, 0});
  };
  enter(root);
  while (!stack.empty()) {
    Frame& frame = stack.back();
    if (const auto& callees = functions_[frame.function].callees;
        frame.next_callee < callees.size()) {
      enter(callees[frame.next_callee++]);
    } else {
      in_callee_ = frame.function != root;
      ScanFunction(frame.function);
      stack.pop_back();
    }
  }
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
      usage.behavior |= kKills;
      usage.traits |= wgsl::kEffects;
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
  info.use |= use | kReferenced | (in_callee_ ? kInCallee : 0);
  const bool is_variable = module_[root].op == Op::OpVariable;
  const auto storage = static_cast<spv::StorageClass>(module_[root][0]);
  if (is_variable && storage == spv::StorageClass::Function) return;
  if ((use & (kWritten | kAtomic)) != 0) function.traits |= wgsl::kEffects;
  if ((use & kRead) != 0) function.traits |= wgsl::kReadsGlobal;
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
      module_.Decoration(root, spv::Decoration::BuiltIn) ==
          static_cast<uint32_t>(spv::BuiltIn::HelperInvocation)) {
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

void Usage::MarkAccess(Id pointer, Uses use, uint32_t memory_operands) {
  using Mask = spv::MemoryAccessMask;
  const auto has = [&](Mask mask) { return (memory_operands & static_cast<uint32_t>(mask)) != 0; };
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
    derived = chain[0];
    if (!IsAccessChain(chain.op) || chain.size == 1) continue;
    Id parent = PointeeOf(module_, derived);
    bool may_be_row_major = true;
    for (const Id index : chain.From(1).first(chain.size - 2)) {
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
    if (!IsAccessChain(chain.op) || steps == kMaxTracedChains) return MarkRoot(root, anywhere);
    pointer = chain[0];
    Id type = PointeeOf(module_, pointer);
    for (const Id index : chain.From(1)) {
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
  const Op op = inst.op;
  const bool compares = IsComparison(op);
  if (HasImplicitLevel(op)) functions_[current_].behavior |= kUsesQuads;
  Uses use = 0;
  if (op <= Op::OpImageDrefGather && op != Op::OpImageFetch) {
    use = compares ? kCompared : kSampled;
    MarkRoot(Info(inst[0]).sampler, use);
    if (!compares && !pairs_.empty())
      pairs_[current_].insert({Info(inst[0]).root, Info(inst[0]).sampler});
    // WGSL's one-dimensional textures have a single level.
    use |= kRead | kBeyond1d;
    const Id offset = ImageOperands(inst).offset;
    if (offset != 0 && op != Op::OpImageGather && op != Op::OpImageDrefGather)
      sample_offsets_.push_back(offset);
    functions_[current_].traits |= wgsl::kConvergent;
  } else if (op == Op::OpImageFetch) {
    const Id level = ImageOperands(inst).lod;
    use = kRead;
    if (level != 0 && !IsZero(module_, level)) use |= kBeyond1d;
  } else if (op == Op::OpImageRead) {
    use = kRead | kLoaded;
    if (static_cast<spv::Dim>(module_.TypeOf(inst[0])[1]) == spv::Dim::SubpassData) {
      functions_[current_].behavior |= kNeedsPosition;
    }
  } else if (op == Op::OpImageWrite) {
    use = kWritten;
    writes_images_ = true;
  } else if (op == Op::OpImageQueryLod || op == Op::OpImageQueryLevels ||
             (op == Op::OpImageQuerySizeLod && !IsZero(module_, inst[1]))) {
    use = kBeyond1d;
    functions_[current_].traits |= wgsl::kConvergent;
  }
  if (op == Op::OpImageRead || op == Op::OpImageWrite) {
    const ImageOperands operands(inst);
    if (operands.visibility != 0) use |= kCoherent;
    if (operands.is_volatile) use |= kVolatile;
    return Mark(inst[0], use);
  }
  MarkRoot(Info(inst[0]).root, use);
}

// Modf and Frexp write through their last operand; the InterpolateAt family reads its first.
void Usage::ScanExtended(const spirv::Instruction& inst) {
  if (module_.TypeOf(inst[2]).op == Op::OpTypePointer) {
    // With one sample, it and the centroid are at the center.
    const bool multisampled = env_.options.sample_count.value_or(1) > 1;
    interpolates_ = true;
    Mark(inst[2], kRead);
    if (multisampled || inst[1] == GLSLstd450InterpolateAtOffset) Mark(inst[2], kInterpolated);
    if (multisampled && inst[1] == GLSLstd450InterpolateAtCentroid)
      functions_[current_].behavior |= kNeedsCoverage;
  }
  if (module_.TypeOf(inst[3]).op == Op::OpTypePointer) MarkAccess(inst[3], kWritten, 0);
}

void Usage::ScanCall(const spirv::Instruction& inst) {
  if (module_[inst[0]].op != Op::OpFunction) return;
  const uint32_t index = module_.IndexOf(inst[0]);
  if (index == current_) return;
  FunctionUsage& caller = functions_[current_];
  const FunctionUsage& callee = functions_[index];
  caller.traits |= callee.traits;
  caller.callee_behavior |= callee.behavior;
  for (const Id input : callee.passed_inputs) MarkRoot(input, 0);
  const auto parameters = module_.functions()[index].parameters;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const Id argument = inst[i + 1];
    const Uses use = Of(parameters[i].id);
    if (Info(argument).sampler != Info(argument).root) {
      MarkRoot(Info(argument).sampler, use & (kSampled | kCompared));
    }
    MarkAccess(argument, use, 0);
    if ((use & kAtomic) != 0) Mark(argument, kAtomicAnywhere);
    if ((use & kSplit) != 0) Mark(argument, kSplitAnywhere);
  }
  if (pairs_.empty()) return;
  const auto in_caller = [&](Id root, Id IdInfo::*half) {
    if (module_[root].op != Op::OpFunctionParameter) return root;
    const auto position = &module_[root] - parameters.data();
    const bool is_parameter = position >= 0 && static_cast<size_t>(position) < parameters.size();
    return is_parameter ? Info(inst[static_cast<uint32_t>(position) + 1]).*half : root;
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
    case Op::OpInBoundsAccessChain:
      Derive(inst, inst[0]);
      if (const Id root = Info(inst.id).root;
          inst.size > 1 && module_[inst[0]].type == module_[root].type) {
        const uint32_t member = 1U << std::min(ConstantWord(module_, inst[1]), kLastMemberBit);
        Info(root).members |= member;
        if (module_[PointeeOf(module_, root)].op == Op::OpTypeStruct) Info(inst.id).within = member;
      }
      return;
    case Op::OpCopyObject:
    case Op::OpImage:
    case Op::OpCompositeExtract:
      if (IsOpaque(module_, inst.type)) Derive(inst, inst[0]);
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
      Derive(inst, inst[0]);
      Info(inst.id).sampler = Info(inst[1]).root;
      return;
    case Op::OpLoad:
      if (StorageOf(module_, inst[0]) == spv::StorageClass::UniformConstant)
        return Derive(inst, inst[0]);
      return MarkAccess(inst[0], kRead | kLoaded, inst[1]);
    case Op::OpArrayLength:
      return MarkRoot(Info(inst[0]).root, kMeasured);
    case Op::OpCopyMemory:
      MarkAccess(inst[1], kRead | kLoaded, inst[2]);
      [[fallthrough]];
    case Op::OpStore:
      return MarkAccess(inst[0], kWritten, inst[2]);
    case Op::OpExtInst:
      return ScanExtended(inst);
    case Op::OpFunctionCall:
      return ScanCall(inst);
    case Op::OpMemoryBarrier:
      fence_semantics_ |= ConstantWord(module_, inst[1]);
      return;
    case Op::OpControlBarrier:
      has_barrier_ = true;
      if (static_cast<spv::Scope>(ConstantWord(module_, inst[0])) == spv::Scope::Workgroup)
        function.behavior |= kUsesWorkgroup;
      function.traits |= wgsl::kEffects;
      return;
    case Op::OpDemoteToHelperInvocation:
      demotes_ = true;
      function.behavior |= kDemotes;
      function.traits |= wgsl::kEffects;
      return;
    case Op::OpIsHelperInvocationEXT:
      helper_query_ = &inst;
      function.behavior |= kAsksIfHelper;
      function.traits |= wgsl::kReadsGlobal;
      return;
    default:
      break;
  }
  if (inst.op >= Op::OpImageSampleImplicitLod && inst.op <= Op::OpImageQuerySamples) {
    ScanImage(inst);
  } else if (IsAtomic(inst.op)) {
    Mark(inst[0], kAtomic | kRead | kWritten);
    MarkPath(inst[0], kAtomic, kAtomicAnywhere);
    function.behavior |= kUsesAtomics;
    atomics_.push_back(&inst);
  } else if ((inst.op >= Op::OpDPdx && inst.op <= Op::OpFwidthCoarse) ||
             IsSubgroupOperation(inst.op)) {
    function.traits |= wgsl::kConvergent;
    function.behavior |= IsSubgroupOperation(inst.op) ? kUsesSubgroups : kUsesQuads;
    if (NeedsLane(module_, inst)) function.behavior |= kNeedsLane;
  }
}

void Usage::CollectGlobals(EntryUsage& entry) {
  const uint32_t root = module_.IndexOf(entry.entry->function);
  absl::InlinedVector<uint32_t, 8> pending = {root};
  absl::flat_hash_set<uint32_t> seen;
  while (!pending.empty()) {
    const FunctionUsage& function = functions_[pending.back()];
    pending.pop_back();
    entry.globals.insert(entry.globals.end(), function.globals.begin(), function.globals.end());
    for (const auto& [image, access] : function.image_access) entry.image_access[image] |= access;
    for (const uint32_t callee : function.callees) {
      if (seen.insert(callee).second) pending.push_back(callee);
    }
  }
  std::sort(entry.globals.begin(), entry.globals.end());
  entry.globals.erase(std::unique(entry.globals.begin(), entry.globals.end()), entry.globals.end());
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
  const auto builtin = module_.Decoration(variable, spv::Decoration::BuiltIn);
  if (!builtin) return false;
  const auto which = static_cast<spv::BuiltIn>(*builtin);
  return (which >= spv::BuiltIn::NumWorkgroups && which <= spv::BuiltIn::LocalInvocationIndex) ||
         (which >= spv::BuiltIn::SubgroupSize && which <= spv::BuiltIn::SubgroupLocalInvocationId);
}

}  // namespace spv2wgsl::interface
