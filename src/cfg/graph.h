// A function's blocks in structured order, with its constructs and the kind of each edge.
#ifndef SPV2WGSL_CFG_GRAPH_H_
#define SPV2WGSL_CFG_GRAPH_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "load/module.h"

namespace spv2wgsl::cfg {

// A block's place in the structured order.
using Position = uint32_t;
inline constexpr Position kNowhere = UINT32_MAX;

enum class ConstructKind : uint8_t { kFunction, kIf, kSwitch, kLoop, kContinue };

// The positions [begin, end). Constructs nest.
struct Construct {
  ConstructKind kind = ConstructKind::kFunction;
  Position begin = 0;
  Position end = 0;
  uint32_t parent = 0;  // An index into `Graph::constructs`; the function is its own parent.

  bool Contains(Position position) const { return begin <= position && position < end; }
};

enum class EdgeKind : uint8_t {
  kBack,
  kLoopBreak,
  kLoopContinue,
  kSwitchBreak,
  kIfBreak,
  kFallthrough,
  kForward,
};

struct Edge {
  Position to = kNowhere;
  EdgeKind kind = EdgeKind::kForward;
};

struct Node {
  const load::Block* block = nullptr;
  Position merge = kNowhere;            // Set on a header.
  Position continue_target = kNowhere;  // Set on a loop header.
  uint32_t construct = 0;               // The innermost one that contains the block.
  uint32_t first_edge = 0;
  uint32_t edge_count = 0;
  bool reachable = false;  // Along branches, not only along merge and continue declarations.
};

struct Graph {
  std::vector<Node> nodes;  // By position.
  std::vector<Edge> edges;
  std::vector<Construct> constructs;  // Outer before inner.
  std::vector<Position> positions;    // By `Module::IndexOf(label)`; kNowhere for a dead block.
  uint32_t depth = 0;                 // How deeply constructs nest inside the function.

  // One for each label operand of the terminator, in operand order, repeats included: (true,
  // false) or (default, cases...).
  std::span<const Edge> EdgesOf(Position position) const {
    return std::span(edges).subspan(nodes[position].first_edge, nodes[position].edge_count);
  }
};

// Orders the blocks, finds the constructs and classifies the edges. An error names the blocks and
// the structural rule that they break. Its code is kFailedPrecondition if the function has a
// meaning but not a structure, and kInvalidArgument if it is malformed or its declarations
// contradict each other.
//
// In a graph, beyond SPIR-V's rules: a case's blocks are contiguous and fall through only to the
// next case; a branch without a merge has at most one forward target; and the only way out of a
// continue construct is its last block, which has the back edge.
absl::StatusOr<Graph> Analyze(const load::Module& module, const load::Function& function);

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_GRAPH_H_
