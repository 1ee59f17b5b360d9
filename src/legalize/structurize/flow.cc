#include "legalize/structurize/flow.h"

#include <algorithm>

#include "spirv/classes.h"

namespace spv2wgsl::legalize::structurize {
namespace {

using spv::Op;

// Compilers funnel every return through one block. A copy on each edge needs no flag to get there.
bool IsLoneExit(const spirv::Block& block, const cfg::Neighbours& targets) {
  if (!targets.empty()) return false;
  return block.body.empty() ||
         (block.body.size() == 1 && block.body[0].op == Op::OpPhi &&
          block.terminator->op == Op::OpReturnValue && (*block.terminator)[0] == block.body[0].id);
}

}  // namespace

cfg::Adjacency DistinctTargets(const cfg::Successors& successors) {
  cfg::Adjacency targets(successors.size());
  std::vector<uint32_t> seen_from(successors.size(), kNone);
  for (uint32_t block = 0; block < successors.size(); ++block) {
    for (const uint32_t target : successors.Of(block)) {
      if (std::exchange(seen_from[target], block) != block) targets[block].push_back(target);
    }
  }
  return targets;
}

bool IsConvergent(Op op) {
  return spirv::IsBarrier(op) || spirv::IsDerivative(op) || spirv::IsSample(op) ||
         op == Op::OpImageQueryLod || spirv::IsSubgroupOperation(op);
}

Flow ReadFlow(const spirv::Function& function, const cfg::Adjacency& targets, bool calls_converge) {
  Flow flow;
  const auto count = static_cast<uint32_t>(function.blocks.size());
  for (uint32_t index = 0; index < count; ++index) {
    const spirv::Block& block = function.blocks[index];
    const bool convergent = std::ranges::any_of(block.body, [&](const spirv::Instruction& in) {
      return IsConvergent(in.op) || (calls_converge && in.op == Op::OpFunctionCall);
    });
    flow.Add({.block = index,
              .size = static_cast<uint32_t>(block.body.size()),
              .convergent = convergent,
              .is_switch = block.terminator->op == Op::OpSwitch},
             targets[index]);
  }
  for (uint32_t from = 0; from < count; ++from) {
    for (size_t i = 0; i < targets[from].size(); ++i) {
      const uint32_t to = targets[from][i];
      if (!IsLoneExit(function.blocks[to], targets[to])) continue;
      const uint32_t copy = flow.Add({.kind = Vertex::Kind::kExit, .block = to, .value = from}, {});
      flow.successors[from][i] = copy;
    }
  }
  return flow;
}

}  // namespace spv2wgsl::legalize::structurize
