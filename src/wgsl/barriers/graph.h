// The graph of WGSL "Uniformity Analysis". A node is a value or a point of control flow, and it is
// uniform if everything that it depends on is.
#ifndef SPV2WGSL_WGSL_BARRIERS_GRAPH_H_
#define SPV2WGSL_WGSL_BARRIERS_GRAPH_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace spv2wgsl::wgsl {

// A set of the ways in which a difference between invocations can enter a function.
using Sources = uint64_t;
inline constexpr Sources kInvocation = 1;  // Mutable memory, or a built-in value that differs.
inline constexpr Sources kCallSite = 2;    // The control flow of the caller.
// A pointer stands for its contents too. The last parameters of a long list share a bit.
inline Sources ParameterSource(size_t index) { return Sources{4} << std::min<size_t>(index, 61); }

using Node = uint32_t;
inline constexpr Node kUniformNode = 0;
inline constexpr Node kVaryingNode = 1;

class Graph {
 public:
  Node Add(Sources sources = 0);
  // A new node that depends on `other`, and can be given more to depend on.
  Node AddAfter(Node other);
  void Depend(Node node, Node on);
  // A node that depends on both. It may be one of them.
  Node Both(Node a, Node b);

  // Finishes the graph, so that `SourcesOf` can answer.
  void Solve();
  Sources SourcesOf(Node node) const { return sources_[node]; }
  // For each node, whether one of `roots` depends on it.
  std::vector<bool> Reach(std::vector<Node> roots) const;

 private:
  std::vector<Sources> sources_ = {0, kInvocation};
  std::vector<std::pair<Node, Node>> edges_;
};

// The node that each variable holds at the current point of a walk (WGSL "Function-scope Variable
// Value Analysis"). Changes go in a log, so a branch costs what it changes, not what is in scope.
// If deep nesting makes even that cost too much, every variable is taken to vary from then on.
class Variables {
 public:
  // A point where paths meet.
  struct Join {
    bool reached = false;
    size_t mark = 0;  // Of the latest arrival.
    absl::flat_hash_map<uint32_t, Node> merged;
  };
  // The variables that a loop writes, each with its node at the loop's head.
  using Carried = std::vector<std::pair<uint32_t, Node>>;

  Variables(Graph& graph, size_t variables, size_t statements);

  Node Get(uint32_t variable) const { return budget_ == 0 ? kVaryingNode : current_[variable]; }
  void Set(uint32_t variable, Node node);

  size_t Mark() const { return log_.size(); }
  // Gives each variable the node that it had at `mark`.
  void Rewind(size_t mark);
  void Arrive(Join& join);
  void Resume(const Join& join);

  Carried EnterLoop(std::span<const uint32_t> written);
  void RepeatLoop(const Carried& carried);

 private:
  // Returns false if there is not that much left.
  bool Spend(size_t work);
  // Calls `visit` once for each variable that was set since `mark`, with the node it had then.
  template <typename Visit>
  void ForEachChange(size_t mark, const Visit& visit);

  Graph& graph_;
  std::vector<Node> current_;
  std::vector<std::pair<uint32_t, Node>> log_;  // A variable, and the node that it lost.
  std::vector<uint32_t> seen_;                  // The last sweep that met each variable.
  uint32_t sweep_ = 0;
  size_t budget_;
  Node gave_up_;
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_GRAPH_H_
