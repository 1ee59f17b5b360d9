#include "cfg/forks.h"

#include <algorithm>
#include <vector>

namespace spv2wgsl::cfg {
namespace {

// What the edges of reachable blocks, other than back edges, say of a block.
struct Traffic {
  Position first_source = kNowhere;
  Position last_source = 0;
  const Edge* switch_break = nullptr;  // On the header of an if: one that leaves the if.
};

std::vector<Traffic> Survey(const Graph& graph) {
  std::vector<Traffic> traffic(graph.nodes.size());
  for (Position at = 0; at < graph.nodes.size(); ++at) {
    if (!graph.nodes[at].reachable) continue;
    for (const Edge& edge : graph.EdgesOf(at)) {
      if (edge.kind == EdgeKind::kBack) continue;
      traffic[edge.to].first_source = std::min(traffic[edge.to].first_source, at);
      traffic[edge.to].last_source = at;
      if (edge.kind != EdgeKind::kSwitchBreak) continue;
      for (ConstructIndex left = graph.nodes[at].construct; left != edge.construct;
           left = graph.constructs[left].parent) {
        const Edge*& noted = traffic[graph.constructs[left].begin].switch_break;
        if (noted != nullptr) break;
        noted = &edge;
      }
    }
  }
  return traffic;
}

// The first block from `second` on that the first arm of an if leads to, or else its merge block.
Position Meeting(const Graph& graph, std::span<const Traffic> traffic, const Construct& construct,
                 Position second) {
  if (traffic[second].last_source != construct.begin) return second;
  Position at = second;
  do {
    // Nothing enters a nested construct but through its header.
    at = graph.nodes[at].merge != kNowhere ? graph.nodes[at].merge : at + 1;
  } while (at < construct.end && traffic[at].first_source >= second);
  return at;
}

Fork ForkAt(const Graph& graph, std::span<const Traffic> traffic, Position at) {
  const std::span<const Edge> edges = graph.EdgesOf(at);
  const Construct& construct = graph.constructs[graph.nodes[at].heads];
  const bool heads_if = construct.kind == ConstructKind::kIf;
  const Position after = heads_if ? construct.end : at + 1;
  const auto has_blocks = [&](const Edge& edge) {
    return heads_if && edge.kind == EdgeKind::kForward;
  };

  // An edge with blocks comes first, and one that only goes on to what follows comes last.
  const bool false_is_first = has_blocks(edges[0])
                                  ? has_blocks(edges[1]) && edges[1].to < edges[0].to
                                  : has_blocks(edges[1]) || edges[0].to == after;
  Fork fork = {.first_edge = false_is_first, .second = after, .join = after};
  const Edge& other = edges[1 - fork.first_edge];
  if (has_blocks(other)) {
    fork.second = other.to;
    fork.join = Meeting(graph, traffic, construct, other.to);
  } else if (other.to == after && traffic[after].first_source == at &&
             traffic[after].last_source == at) {
    const Edge* bypass = heads_if ? traffic[at].switch_break : &edges[fork.first_edge];
    if (bypass != nullptr && bypass->kind != EdgeKind::kBack) fork.bypass = *bypass;
  }
  return fork;
}

}  // namespace

void FindArms(Graph& graph) {
  const std::vector<Traffic> traffic = Survey(graph);
  for (Position at = 0; at < graph.nodes.size(); ++at) {
    Node& node = graph.nodes[at];
    if (node.reachable && node.ending == Ending::kFork) node.fork = ForkAt(graph, traffic, at);
  }
}

}  // namespace spv2wgsl::cfg
