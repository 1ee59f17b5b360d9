// A function's blocks in structured order, with all that is known of how control moves among them:
// the constructs, the kind of each edge, the arms of each two-way branch and the cases of each
// switch. docs/control-flow.md has an example.
#ifndef SPV2WGSL_CFG_GRAPH_H_
#define SPV2WGSL_CFG_GRAPH_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "spirv/module.h"

namespace spv2wgsl::cfg {

// A block's place in the structured order.
using Position = uint32_t;
inline constexpr Position kNowhere = UINT32_MAX;

enum class ConstructKind : uint8_t { kFunction, kIf, kSwitch, kLoop, kContinue };

// An index into `Graph::constructs`.
using ConstructIndex = uint32_t;
inline constexpr ConstructIndex kWholeFunction = 0;

// The positions [begin, end). Constructs nest.
struct Construct {
  ConstructKind kind = ConstructKind::kFunction;
  Position begin = 0;
  Position end = 0;
  ConstructIndex parent = kWholeFunction;  // The function is its own parent.
  uint32_t first_case = 0;                 // Of a switch, in `Graph::cases`.
  uint32_t case_count = 0;

  bool Contains(Position position) const { return begin <= position && position < end; }
  bool IsEmpty() const { return begin == end; }
};

// The blocks [begin, end) of one target of a switch. If that is the merge block, there are none.
struct Case {
  Position begin = 0;
  Position end = 0;
  bool falls_through = false;  // To the next case, from a reachable block.
};
inline constexpr uint32_t kNoCase = UINT32_MAX;

// The first of `cases`, and all that control can fall through to from it.
inline std::span<const Case> FirstChain(std::span<const Case> cases) {
  size_t count = 1;
  while (cases[count - 1].falls_through) ++count;
  return cases.first(count);
}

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
  // The loop, switch or if that the kind speaks of. For a forward edge, the one that it stays in.
  ConstructIndex construct = kWholeFunction;
};

// How a block ends.
enum class Ending : uint8_t {
  kExit,    // It has no edge.
  kJump,    // It has one target, though perhaps a condition too.
  kFork,    // It chooses between two targets.
  kSwitch,  // It heads a switch construct.
};

// The blocks that only one edge of a fork leads to are that edge's arm. The first arm is [the
// fork + 1, second) and the other is [second, join). Either may be empty.
struct Fork {
  uint8_t first_edge = 0;  // Which of the block's two edges has the first arm.
  Position second = kNowhere;
  Position join = kNowhere;  // The merge block, unless the arms meet sooner.
  // Set if nothing but the other edge leads to `join`: an edge by which the first arm goes past it.
  // What follows `join` could then be the other arm. Of an if's edges, only a switch break counts.
  std::optional<Edge> bypass = std::nullopt;
};

struct Node {
  const spirv::Block* block = nullptr;
  Position merge = kNowhere;                  // Set on a header.
  Position continue_target = kNowhere;        // Set on a loop header.
  ConstructIndex construct = kWholeFunction;  // The innermost one that contains the block.
  ConstructIndex heads = kWholeFunction;      // On a header, its if, switch or loop.
  uint32_t case_index = kNoCase;              // On a target of a switch, in `Graph::cases`.
  uint32_t first_edge = 0;
  uint32_t edge_count = 0;
  Position next_reachable = 0;  // See `Graph::NextReachable`.
  bool reachable = false;       // Along branches, not only along merge and continue declarations.
  Ending ending = Ending::kExit;
  Fork fork = {};  // Set on a reachable block that ends in one.
};

struct Graph {
  std::vector<Node> nodes;  // By position.
  std::vector<Edge> edges;
  std::vector<Construct> constructs;  // Outer before inner.
  std::vector<Case> cases;
  std::vector<Position> positions;  // By `Module::IndexOf(label)`; kNowhere for a dead block.
  uint32_t depth = 0;               // How deeply constructs nest inside the function.

  // The first reachable block from `position` on, or else the end of the function.
  Position NextReachable(Position position) const {
    return position < nodes.size() ? nodes[position].next_reachable : position;
  }

  const Construct& ContinueOf(ConstructIndex loop) const { return constructs[loop + 1]; }

  // One for each distinct target, in the order of their blocks.
  std::span<const Case> CasesOf(const Construct& construct) const {
    return std::span(cases).subspan(construct.first_case, construct.case_count);
  }

  // One for each label operand of the terminator, in operand order, repeats included: (true,
  // false) or (default, cases...).
  std::span<const Edge> EdgesOf(Position position) const {
    return std::span(edges).subspan(nodes[position].first_edge, nodes[position].edge_count);
  }
};

// Orders the blocks, finds the constructs, classifies the edges and finds the arms. An error names
// the blocks and the structural rule that they break. Its code is kFailedPrecondition if the
// function has a meaning but not a structure, and kInvalidArgument if it is malformed or its
// declarations contradict each other.
//
// In a graph, beyond SPIR-V's rules: a case's blocks are contiguous and fall through only to the
// next case; a branch without a merge has at most one forward target; and the only way out of a
// continue construct is its last block, which has the back edge.
absl::StatusOr<Graph> Analyze(const spirv::Module& module, const spirv::Function& function);

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_GRAPH_H_
