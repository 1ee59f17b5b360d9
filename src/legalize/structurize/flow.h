// A function's control flow as a plain graph, which is all that the structurizer's planning sees.
#ifndef SPV2WGSL_LEGALIZE_STRUCTURIZE_FLOW_H_
#define SPV2WGSL_LEGALIZE_STRUCTURIZE_FLOW_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "cfg/dominators.h"
#include "cfg/successors.h"
#include "spirv/module.h"

namespace spv2wgsl::legalize::structurize {

inline constexpr uint32_t kNone = UINT32_MAX;

struct Vertex {
  enum class Kind : uint8_t {
    kBlock,     // The function's block of the same index.
    kExit,      // A copy of `block`, which only ends the function, for the edge from block `value`.
    kSelect,    // Sets selector `selector` to `value`.
    kDispatch,  // Goes to the successor that selector `selector` numbers.
  };

  Kind kind = Kind::kBlock;
  uint32_t block = kNone;
  uint32_t selector = kNone;
  uint32_t value = 0;
  uint32_t size = 0;        // In instructions.
  bool convergent = false;  // It may run something that invocations must reach together.
  bool is_switch = false;
};

struct Flow {
  uint32_t Add(Vertex vertex, cfg::Neighbours targets) {
    vertices.push_back(vertex);
    successors.push_back(std::move(targets));
    return static_cast<uint32_t>(vertices.size() - 1);
  }

  std::vector<Vertex> vertices;
  cfg::Adjacency successors;  // Without repeats. A block's are in the order of `DistinctTargets`.
  uint32_t selectors = 0;
};

// Each block's targets in operand order, without repeats.
cfg::Adjacency DistinctTargets(const cfg::Successors& successors);

// Barriers, subgroup operations and derivatives.
bool IsConvergent(spv::Op op);

// `calls_converge` says that a callee may hold such an instruction.
Flow ReadFlow(const spirv::Function& function, const cfg::Adjacency& targets, bool calls_converge);

}  // namespace spv2wgsl::legalize::structurize

#endif  // SPV2WGSL_LEGALIZE_STRUCTURIZE_FLOW_H_
