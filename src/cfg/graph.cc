#include "cfg/graph.h"

#include "cfg/constructs.h"
#include "cfg/edges.h"
#include "cfg/forks.h"
#include "cfg/structured_traverser.h"
#include "cfg/successors.h"

namespace spv2wgsl::cfg {
namespace {

bool IsOneBlock(const spirv::Function& function) {
  if (function.blocks.size() != 1 || function.blocks[0].merge != nullptr) return false;
  const spv::Op op = function.blocks[0].terminator->op;
  return op == spv::Op::OpReturn || op == spv::Op::OpReturnValue;
}

Ending EndingOf(const Successors& successors, uint32_t block) {
  const std::span<const uint32_t> targets = successors.Of(block);
  if (targets.empty()) return Ending::kExit;
  if (successors.IsSwitch(block)) return Ending::kSwitch;
  return targets.front() == targets.back() ? Ending::kJump : Ending::kFork;
}

Graph Arrange(const spirv::Function& function, const Successors& successors) {
  const std::vector<uint32_t> order = StructuredTraverser(successors).Order();
  Graph graph;
  graph.positions.assign(function.blocks.size(), kNowhere);
  for (Position at = 0; at < order.size(); ++at) graph.positions[order[at]] = at;
  const auto position = [&](uint32_t block) {
    return block == Successors::kNone ? kNowhere : graph.positions[block];
  };
  graph.nodes.reserve(order.size());
  graph.edges.reserve(successors.edge_count());
  for (const uint32_t block : order) {
    graph.nodes.push_back({.block = &function.blocks[block],
                           .merge = position(successors.MergeOf(block)),
                           .continue_target = position(successors.ContinueTargetOf(block)),
                           .first_edge = static_cast<uint32_t>(graph.edges.size()),
                           .edge_count = static_cast<uint32_t>(successors.Of(block).size()),
                           .ending = EndingOf(successors, block)});
    for (const uint32_t target : successors.Of(block)) graph.edges.push_back({position(target)});
  }
  return graph;
}

// No construct holds a dead block, but SPIR-V wants a header even for a loop that nothing reaches.
absl::Status CheckDeadLoops(const spirv::Module& module, const spirv::Function& function,
                            const Successors& successors, const Graph& graph) {
  for (uint32_t from = 0; from < successors.size(); ++from) {
    if (graph.positions[from] != kNowhere) continue;
    for (const uint32_t to : successors.Of(from)) {
      if (to <= from && graph.positions[to] == kNowhere &&
          successors.ContinueTargetOf(to) == Successors::kNone) {
        return absl::FailedPreconditionError("an unreachable block branches back to " +
                                             spirv::Describe(module, function.blocks[to].id) +
                                             ", which is not a loop header");
      }
    }
  }
  return absl::OkStatus();
}

void LinkReachable(Graph& graph) {
  for (auto at = static_cast<Position>(graph.nodes.size()); at-- > 0;) {
    Node& node = graph.nodes[at];
    node.next_reachable = node.reachable ? at : graph.NextReachable(at + 1);
  }
}

}  // namespace

absl::StatusOr<Graph> Analyze(const spirv::Module& module, const spirv::Function& function) {
  if (function.blocks.empty()) return Graph();
  if (IsOneBlock(function)) {
    return Graph{.nodes = {{.block = function.blocks.data(), .reachable = true}},
                 .edges = {},
                 .constructs = {{.end = 1}},
                 .cases = {},
                 .positions = {0}};
  }
  const absl::StatusOr<Successors> successors = Successors::Read(module, function);
  if (!successors.ok()) return successors.status();
  Graph graph = Arrange(function, *successors);
  absl::Status status = FindConstructs(module, graph);
  if (status.ok()) status = ClassifyEdges(module, graph);
  if (status.ok()) status = CheckDeadLoops(module, function, *successors, graph);
  if (!status.ok()) return status;
  LinkReachable(graph);
  FindArms(graph);
  return graph;
}

}  // namespace spv2wgsl::cfg
