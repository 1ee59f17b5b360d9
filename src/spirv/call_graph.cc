#include "spirv/call_graph.h"

#include <utility>

#include "spirv/views.h"

namespace spv2wgsl::spirv {

CallGraph::CallGraph(const Module& module)
    : calls_(module.functions().size()), call_counts_(calls_.size()) {
  for (size_t caller = 0; caller < calls_.size(); ++caller) {
    for (const Instruction& inst : module.functions()[caller].instructions) {
      if (inst.op != OpFunctionCall) continue;
      const Id callee = As<FunctionCall>(inst).function;
      if (module[callee].op != OpFunction) continue;
      calls_[caller].push_back({&inst, module.IndexOf(callee)});
      ++call_counts_[module.IndexOf(callee)];
    }
  }
  for (const EntryPoint& entry : module.entry_points()) {
    if (module[entry.function].op != OpFunction) continue;
    entry_points_.push_back(module.IndexOf(entry.function));
  }
}

CallGraph::Reach CallGraph::From(std::span<const uint32_t> roots) const {
  enum class Visit : uint8_t { kNotYet, kOpen, kDone };
  std::vector<Visit> visits(calls_.size());
  std::vector<std::pair<uint32_t, size_t>> stack;  // A function, and its next call.
  const auto open = [&](uint32_t function) {
    if (visits[function] != Visit::kNotYet) return;
    visits[function] = Visit::kOpen;
    stack.emplace_back(function, 0);
  };

  Reach reach;
  for (const uint32_t root : roots) {
    open(root);
    while (!stack.empty()) {
      const uint32_t function = stack.back().first;
      const size_t next = stack.back().second++;
      if (next == calls_[function].size()) {
        visits[function] = Visit::kDone;
        reach.functions.push_back(function);
        stack.pop_back();
        continue;
      }
      const Call& call = calls_[function][next];
      if (visits[call.callee] == Visit::kOpen) reach.recursion.push_back(call.instruction);
      open(call.callee);
    }
  }
  return reach;
}

}  // namespace spv2wgsl::spirv
