#include "emit/memory_order.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace spv2wgsl::emit {
namespace {

using Semantics = spv::MemorySemanticsMask;
using spirv::As;
using spv::Op;

constexpr auto kOrdering =
    static_cast<uint32_t>(Semantics::Acquire | Semantics::Release | Semantics::AcquireRelease |
                          Semantics::SequentiallyConsistent);

uint32_t MemoryOf(spv::StorageClass storage) {
  if (storage == spv::StorageClass::Workgroup) return kWorkgroupMemory;
  if (storage == spv::StorageClass::UniformConstant) return kImageMemory;
  return interface::IsResourceStorage(storage) ? kBufferMemory : 0;
}

bool SpansWorkgroups(spv::Scope scope) {
  return scope == spv::Scope::CrossDevice || scope == spv::Scope::Device ||
         scope == spv::Scope::QueueFamily;
}

}  // namespace

bool MemoryOrder::IsSharedAccess(const spirv::Instruction& inst) const {
  const auto is_shared = [&](Id pointer) {
    const uint32_t memory = MemoryOf(StorageOf(module_, pointer));
    return memory == kWorkgroupMemory || memory == kBufferMemory;
  };
  if (inst.op == Op::OpLoad) return is_shared(As<spirv::Load>(inst).pointer);
  if (inst.op == Op::OpStore) return is_shared(As<spirv::Store>(inst).pointer);
  if (inst.op == Op::OpFunctionCall) {
    const uint32_t callee = module_.IndexOf(As<spirv::FunctionCall>(inst).function);
    return callee < graphs_.size() && (usage_.OfFunction(callee).behavior &
                                       (interface::kHasEffects | interface::kReadsMemory)) != 0;
  }
  return spirv::IsAtomic(inst.op) || inst.op == Op::OpCopyMemory || inst.op == Op::OpImageRead ||
         inst.op == Op::OpImageWrite;
}

// A fence is as good as part of a control barrier if no access lies between the two. The others are
// loose.
void MemoryOrder::FindLooseFences(const cfg::Graph& graph, bool is_entry_point,
                                  Summary& summary) const {
  // Whether an access may come before any control barrier, from the top of each block.
  std::vector<bool> exposed(graph.nodes.size());
  for (size_t at = graph.nodes.size(); at-- > 0;) {
    const auto edges = graph.EdgesOf(static_cast<cfg::Position>(at));
    bool access_follows = edges.empty() && !is_entry_point;
    for (const cfg::Edge& edge : edges) access_follows |= edge.to <= at || exposed[edge.to];

    std::vector<const spirv::Instruction*>
        fences;  // With an access after them, and none before yet.
    const auto body = graph.nodes[at].block->body;
    for (auto inst = body.rbegin(); inst != body.rend(); ++inst) {
      if (inst->op == Op::OpControlBarrier) {
        access_follows = false;
        fences.clear();
      } else if (inst->op == Op::OpMemoryBarrier && access_follows) {
        fences.push_back(&*inst);
      } else if (IsSharedAccess(*inst)) {
        access_follows = true;
        summary.loose_fences.insert(fences.begin(), fences.end());
        fences.clear();
      }
    }
    summary.loose_fences.insert(fences.begin(), fences.end());
    exposed[at] = access_follows;
  }
}

void MemoryOrder::CountSignals(Summary& summary) const {
  if (usage_.atomics().empty()) return;
  std::vector<bool> is_used(module_.bound());
  for (uint32_t i = 0; i < module_.functions().size(); ++i) {
    if (!usage_.OfFunction(i).IsReached()) continue;
    for (const spirv::Instruction& inst : module_.functions()[i].instructions) {
      spirv::ForEachId(module_, inst, [&](Id id) {
        if (id < is_used.size()) is_used[id] = true;
      });
    }
  }
  for (const spirv::Instruction* atomic : usage_.atomics()) {
    if (atomic->id == 0 || !is_used[atomic->id]) continue;
    ++summary.signals;
    if (StorageOf(module_, As<spirv::Atomic>(*atomic).pointer) != spv::StorageClass::Workgroup)
      ++summary.buffer_signals;
  }
}

const MemoryOrder::Summary& MemoryOrder::Facts() {
  if (summary_) return *summary_;
  Summary& summary = summary_.emplace(Summary());
  for (const spirv::Instruction& inst : module_.globals()) {
    if (inst.op != Op::OpVariable || !usage_.CarriesData(inst.id)) continue;
    const uint32_t memory = MemoryOf(StorageOf(module_, inst.id));
    summary.data |= memory;
    if (memory == 0 || memory == kWorkgroupMemory) continue;
    if (usage_.Has(inst.id, interface::kCoherent | interface::kVolatile))
      summary.coherent_data |= memory;
    if (usage_.Has(inst.id, interface::kVolatile)) {
      ++summary.signals;
      ++summary.buffer_signals;
    }
  }
  CountSignals(summary);
  for (uint32_t i = 0; i < graphs_.size() && usage_.fence_semantics() != 0; ++i) {
    const auto is_it = [&](const interface::EntryUsage& each) {
      return module_.IndexOf(each.entry->function) == i;
    };
    if (usage_.OfFunction(i).IsReached())
      FindLooseFences(graphs_[i], std::ranges::any_of(usage_.entries(), is_it), summary);
  }
  return summary;
}

// A second signal is data too, and so is a flag in coherent memory a signal.
bool MemoryOrder::IsSeenAnywhere(uint32_t semantics) {
  if ((semantics & (kBufferMemory | kWorkgroupMemory | kImageMemory)) == 0) return false;
  const Summary& facts = Facts();
  return (facts.signals != 0 && (facts.data & semantics) != 0) || facts.signals > 1 ||
         (facts.coherent_data & semantics) != 0;
}

void MemoryOrder::Report(std::string message) {
  env_.Approximation(
      "memory-order", std::move(message),
      "pass data between invocations across a control barrier, or between dispatches");
}

void MemoryOrder::CheckAtomic(const spirv::Instruction& atomic) {
  const uint32_t semantics = ConstantWord(module_, As<spirv::Atomic>(atomic).semantics);
  if ((semantics & kOrdering) != 0 && IsSeenAnywhere(semantics))
    Report("WGSL's atomics are relaxed, so this one orders no other access");
}

void MemoryOrder::CheckBarrier(const spirv::Instruction& barrier) {
  const bool waits = barrier.op == Op::OpControlBarrier;
  const auto scope =
      static_cast<spv::Scope>(ConstantWord(module_, As<spirv::Barrier>(barrier).memory_scope));
  const uint32_t semantics = ConstantWord(module_, As<spirv::Barrier>(barrier).semantics);
  if (!waits && Facts().loose_fences.contains(&barrier) && IsSeenAnywhere(semantics))
    return Report("WGSL orders memory only at a control barrier, and this fence is not beside one");
  if (!SpansWorkgroups(scope) || (semantics & (kBufferMemory | kImageMemory)) == 0) return;
  const Summary& facts = Facts();
  if ((facts.buffer_signals != 0 && (facts.coherent_data & semantics) != 0) ||
      facts.buffer_signals > 1)
    Report(
        "WGSL orders memory only within a workgroup, and here workgroups can signal to each other");
}

void MemoryOrder::CheckImages() {
  if (!usage_.writes_images()) return;
  for (const spirv::Instruction& inst : module_.globals()) {
    if (inst.op != Op::OpVariable ||
        !usage_.Has(inst.id, interface::kCoherent | interface::kVolatile) ||
        MemoryOf(StorageOf(module_, inst.id)) != kImageMemory || Facts().buffer_signals == 0) {
      continue;
    }
    env_.at = &inst;
    Report("in WGSL, one workgroup does not see what another stores to an image, coherent or not");
  }
}

}  // namespace spv2wgsl::emit
