// Which function calls which. Functions are indices into `Module::functions()`.
#ifndef SPV2WGSL_SPIRV_CALL_GRAPH_H_
#define SPV2WGSL_SPIRV_CALL_GRAPH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "spirv/module.h"

namespace spv2wgsl::spirv {

// The module need not be valid: a call of what is not a function is left out.
class CallGraph {
 public:
  struct Call {
    const Instruction* instruction;
    uint32_t callee;
  };

  struct Reach {
    std::vector<uint32_t> functions;            // Each once, after those that it calls.
    std::vector<const Instruction*> recursion;  // The calls that close a cycle.
  };

  explicit CallGraph(const Module& module);

  // In the order of its blocks.
  std::span<const Call> CallsIn(uint32_t function) const { return calls_[function]; }
  uint32_t CountCallsOf(uint32_t function) const { return call_counts_[function]; }

  // The roots, and all that they call.
  Reach From(std::span<const uint32_t> roots) const;
  Reach FromEntryPoints() const { return From(entry_points_); }

 private:
  std::vector<std::vector<Call>> calls_;
  std::vector<uint32_t> call_counts_;
  std::vector<uint32_t> entry_points_;
};

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_CALL_GRAPH_H_
