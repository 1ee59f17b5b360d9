// The dominator tree of any directed graph, by Lengauer and Tarjan's simple algorithm.
#ifndef SPV2WGSL_CFG_DOMINATORS_H_
#define SPV2WGSL_CFG_DOMINATORS_H_

#include <cstdint>
#include <span>
#include <vector>

namespace spv2wgsl::cfg {

// For each vertex, its neighbours. Vertex 0 is the entry.
using Neighbours = std::vector<uint32_t>;
using Adjacency = std::vector<Neighbours>;

class Dominators {
 public:
  explicit Dominators(const Adjacency& successors);

  bool IsReachable(uint32_t vertex) const { return size_[vertex] != 0; }

  // A reachable vertex dominates itself. False if either is unreachable.
  bool Dominates(uint32_t a, uint32_t b) const {
    return IsReachable(b) && place_[b] - place_[a] < size_[a];
  }

  // All that `vertex` dominates, each after its own dominators.
  std::span<const uint32_t> Subtree(uint32_t vertex) const {
    return std::span(preorder_).subspan(place_[vertex], size_[vertex]);
  }

  // The position of a reachable vertex in reverse post-order, with first successors first.
  uint32_t Rank(uint32_t vertex) const { return rank_[vertex]; }

 private:
  std::vector<uint32_t> preorder_;  // Of the tree.
  std::vector<uint32_t> place_;     // In `preorder_`.
  std::vector<uint32_t> size_;      // Of the subtree.
  std::vector<uint32_t> rank_;
};

}  // namespace spv2wgsl::cfg

#endif  // SPV2WGSL_CFG_DOMINATORS_H_
