// WGSL "Uniformity Analysis", for barriers. It may find a value non-uniform that the specification
// calls uniform, but never the reverse.
//
//   if workgroup_id.x == 0 { workgroupBarrier(); }           accepted
//   if local_invocation_index == 0 { workgroupBarrier(); }   not accepted: see plan.h
//
// Each function is summarized once, callees first: what its result, and its need for uniform
// control flow, depend on among its parameters.
#ifndef SPV2WGSL_WGSL_BARRIERS_UNIFORMITY_H_
#define SPV2WGSL_WGSL_BARRIERS_UNIFORMITY_H_

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "wgsl/ast.h"
#include "wgsl/barriers/graph.h"
#include "wgsl/barriers/outline.h"

namespace spv2wgsl::wgsl {

// The specification's tags: all that a caller needs to know of a function.
struct Summary {
  Sources required = 0;  // What must be uniform for its barriers to be valid.
  Sources result = 0;
  std::vector<Sources> contents;  // For each parameter, what it points to after the call.
};
using Summaries = absl::flat_hash_map<const Function*, Summary>;

// Builds the graph of one function. Each `control` is the node of the control flow at that point.
class UniformityWalker {
 public:
  // With `predicated`, values also flow as they would if any branch became a run of guarded
  // statements: from one arm into the next, and past a jump.
  UniformityWalker(const Function& function, const Outline& outline, const Summaries& summaries,
                   bool predicated);

  Graph& graph() { return graph_; }
  const Graph& graph() const { return graph_; }

  Node Value(const Expr* expr, Node control);
  // These return the control flow that follows.
  Node Walk(Stmt* stmt, Node control);
  Node Walk(Block& block, Node control);

  // These carry the variables through a construct, while `walk` visits each of its blocks.
  using BlockWalker = absl::FunctionRef<void(Block&)>;
  void WalkArms(Stmt* stmt, BlockWalker walk);
  void WalkLoop(Stmt* loop, BlockWalker walk);

  // Solves the graph. All that the function gives back also depends on `control`.
  Summary Finish(Node control);

 private:
  Node Read(const Symbol* symbol) const;
  void Write(const Expr* reference, Node value, bool replaces);
  Node Indices(const Expr* reference, Node control);
  Node Call(const Expr* call, Node control);
  Node Substitute(Sources sources, std::span<const Node> args, Node control);
  void Arrive(Variables::Join& join);
  void Resume(const Variables::Join& join);
  void Jump(Variables::Join& join);

  const Function& function_;
  const Outline& outline_;
  const Summaries& summaries_;
  const bool predicated_;
  Graph graph_;
  Variables variables_;
  std::vector<Node> values_;  // Of the locals that have one assignment.
  const Node required_;
  const Node result_;

  bool reachable_ = true;
  Variables::Join returned_;
  Variables::Join* break_target_ = nullptr;
  Variables::Join* continue_target_ = nullptr;
};

SynchronizingFunctions FindSynchronizingFunctions(const Module& module);

// The summary of `function` as it is written. `summaries` holds those of its callees.
Summary Summarize(Function& function, const SynchronizingFunctions& functions,
                  const Summaries& summaries);

// What differs between invocations in `function`, before its callers are considered.
Sources VaryingSources(const Function& function);

// Whether WGSL accepts every barrier of the module where it stands.
bool BarriersAreUniform(const Module& module);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_UNIFORMITY_H_
