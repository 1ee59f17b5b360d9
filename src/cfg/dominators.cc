#include "cfg/dominators.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace spv2wgsl::cfg {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

// Vertices are numbered in depth-first preorder, and `parents` is the depth-first tree.
std::vector<uint32_t> ImmediateDominators(const std::vector<uint32_t>& parents,
                                          const Adjacency& predecessors) {
  const auto count = static_cast<uint32_t>(parents.size());
  std::vector<uint32_t> semi(count);
  std::iota(semi.begin(), semi.end(), 0);
  std::vector<uint32_t> best = semi;
  std::vector<uint32_t> ancestor(count, kNone);
  std::vector<uint32_t> path;
  const auto evaluate = [&](uint32_t v) {
    for (uint32_t u = v; ancestor[u] != kNone && ancestor[ancestor[u]] != kNone; u = ancestor[u]) {
      path.push_back(u);
    }
    for (; !path.empty(); path.pop_back()) {
      const uint32_t u = path.back();
      if (semi[best[ancestor[u]]] < semi[best[u]]) best[u] = best[ancestor[u]];
      ancestor[u] = ancestor[ancestor[u]];
    }
    return best[v];
  };

  std::vector<uint32_t> idom(count);
  Adjacency buckets(count);
  for (uint32_t w = count - 1; w > 0; --w) {
    for (const uint32_t v : predecessors[w]) semi[w] = std::min(semi[w], semi[evaluate(v)]);
    buckets[semi[w]].push_back(w);
    ancestor[w] = parents[w];
    for (const uint32_t v : std::exchange(buckets[parents[w]], {})) {
      const uint32_t u = evaluate(v);
      idom[v] = semi[u] < semi[v] ? u : parents[w];
    }
  }
  for (uint32_t w = 1; w < count; ++w) {
    if (idom[w] != semi[w]) idom[w] = idom[idom[w]];
  }
  return idom;
}

}  // namespace

Dominators::Dominators(const Adjacency& successors)
    : place_(successors.size()), size_(successors.size()), rank_(successors.size()) {
  std::vector<uint32_t> numbers(successors.size(), kNone);
  std::vector<uint32_t> vertices = {0};
  std::vector<uint32_t> parents = {0};
  Adjacency predecessors(successors.size());
  std::vector<std::pair<uint32_t, size_t>> stack = {{0, successors[0].size()}};
  numbers[0] = 0;
  auto rank = static_cast<uint32_t>(successors.size());
  while (!stack.empty()) {
    const uint32_t vertex = stack.back().first;
    if (stack.back().second == 0) {
      rank_[vertex] = --rank;
      stack.pop_back();
      continue;
    }
    const uint32_t next = successors[vertex][--stack.back().second];
    if (numbers[next] == kNone) {
      numbers[next] = static_cast<uint32_t>(vertices.size());
      vertices.push_back(next);
      parents.push_back(numbers[vertex]);
      stack.emplace_back(next, successors[next].size());
    }
    predecessors[numbers[next]].push_back(numbers[vertex]);
  }

  const std::vector<uint32_t> idom = ImmediateDominators(parents, predecessors);
  for (size_t n = vertices.size(); n-- > 0;) {
    ++size_[vertices[n]];
    if (n != 0) size_[vertices[idom[n]]] += size_[vertices[n]];
  }
  preorder_.resize(vertices.size());
  std::vector<uint32_t> next_free(vertices.size(), 1);
  for (size_t n = 1; n < vertices.size(); ++n) {
    const uint32_t vertex = vertices[n];
    place_[vertex] = next_free[idom[n]];
    next_free[idom[n]] += size_[vertex];
    next_free[n] = place_[vertex] + 1;
    preorder_[place_[vertex]] = vertex;
  }
}

}  // namespace spv2wgsl::cfg
