// Whether a module can see the ordering of memory that WGSL lacks.
//
// WGSL's atomics are relaxed, and only a control barrier orders memory, within one workgroup. Any
// other ordering shows only where one invocation leaves data and then a signal, and another takes
// the signal and then the data:
//
//   data = x; fence; atomicAdd(done, 1)        if (atomicAdd(done, 0) != 0) { fence; use(data) }
//
// So a fence or an ordered atomic is refused if the module has both a signal and data for it, and
// is otherwise dropped in silence.
#ifndef SPV2WGSL_EMIT_MEMORY_ORDER_H_
#define SPV2WGSL_EMIT_MEMORY_ORDER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "cfg/graph.h"
#include "interface/environment.h"
#include "interface/usage.h"

namespace spv2wgsl::emit {

// The kinds of memory that semantics name.
inline constexpr auto kBufferMemory =
    static_cast<uint32_t>(spv::MemorySemanticsMask::UniformMemory);
inline constexpr auto kWorkgroupMemory =
    static_cast<uint32_t>(spv::MemorySemanticsMask::WorkgroupMemory);
inline constexpr auto kImageMemory = static_cast<uint32_t>(spv::MemorySemanticsMask::ImageMemory);

class MemoryOrder {
 public:
  MemoryOrder(interface::Environment& env, const interface::Usage& usage,
              std::span<const cfg::Graph> graphs)
      : env_(env), module_(env.module), usage_(usage), graphs_(graphs) {}

  // Each reports an approximation if the ordering could be seen.
  void CheckAtomic(const spirv::Instruction& atomic);
  void CheckBarrier(const spirv::Instruction& barrier);
  // An image has no atomic accesses that could make it coherent.
  void CheckImages();

  // Whether an invocation could learn anything from another by way of memory.
  bool SharesData() { return Facts().data != 0 || Facts().signals != 0; }

 private:
  struct Summary {
    uint32_t data = 0;           // The kinds of memory that carry data.
    uint32_t coherent_data = 0;  // Those that carry it between workgroups.
    uint32_t signals = 0;        // Atomics whose result is used, and volatile variables.
    uint32_t buffer_signals = 0;
    absl::flat_hash_set<const spirv::Instruction*> loose_fences;
  };

  const Summary& Facts();
  void CountSignals(Summary& summary) const;
  void FindLooseFences(const cfg::Graph& graph, bool is_entry_point, Summary& summary) const;
  bool IsSharedAccess(const spirv::Instruction& inst) const;
  bool IsSeenAnywhere(uint32_t semantics);
  void Report(std::string message);

  interface::Environment& env_;
  const spirv::Module& module_;
  const interface::Usage& usage_;
  std::span<const cfg::Graph> graphs_;
  std::optional<Summary> summary_;  // Few modules need it.
};

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_MEMORY_ORDER_H_
