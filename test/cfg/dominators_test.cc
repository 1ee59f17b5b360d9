#include "cfg/dominators.h"

#include <gtest/gtest.h>

#include <random>

namespace spv2wgsl::cfg {
namespace {

std::vector<bool> ReachableWithout(const Adjacency& graph, uint32_t cut) {
  std::vector<bool> seen(graph.size());
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    const uint32_t vertex = pending.back();
    pending.pop_back();
    if (vertex == cut || seen[vertex]) continue;
    seen[vertex] = true;
    pending.insert(pending.end(), graph[vertex].begin(), graph[vertex].end());
  }
  return seen;
}

TEST(Dominators, MatchTheDefinitionOnRandomGraphs) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    Adjacency graph(1 + random() % 24);
    for (Neighbours& targets : graph) {
      for (uint32_t n = 1 + random() % 2; n > 0; --n) targets.push_back(random() % graph.size());
    }
    const Dominators dominators(graph);
    const std::vector<bool> reachable = ReachableWithout(graph, UINT32_MAX);
    for (uint32_t a = 0; a < graph.size(); ++a) {
      const std::vector<bool> without = ReachableWithout(graph, a);
      for (uint32_t b = 0; b < graph.size(); ++b) {
        ASSERT_EQ(dominators.Dominates(a, b), reachable[b] && !without[b]) << "round " << round;
      }
    }
  }
}

}  // namespace
}  // namespace spv2wgsl::cfg
