// Decides what must be predicated in a function that synchronizes.
//
// Every invocation follows the function's skeleton: its barriers, the constructs around them, and
// the branches that jump out of those. An invocation that would not have got to a point is idle
// there, and skips the other statements. A guard makes what is assigned under it non-uniform, which
// can call for more guards. So the graph describes the function as it will be after the rewrite,
// with a node for "some may be idle here", and one solution of it settles every choice.
#ifndef SPV2WGSL_WGSL_BARRIERS_PLAN_H_
#define SPV2WGSL_WGSL_BARRIERS_PLAN_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "wgsl/ast.h"
#include "wgsl/barriers/graph.h"
#include "wgsl/barriers/outline.h"
#include "wgsl/barriers/uniformity.h"

namespace spv2wgsl::wgsl {

// For each function, what varies at any of its calls.
using CallContexts = absl::flat_hash_map<const Function*, Sources>;

class BarrierPlan {
 public:
  // `function` has been through `IsolateSynchronizingCalls`. Adds its summary to `summaries`.
  BarrierPlan(Function& function, const SynchronizingFunctions& functions, Summaries& summaries);

  // Takes the function's context, which its callers have completed, and adds to its callees'.
  void Resolve(CallContexts& contexts);

  Function& function() const { return function_; }
  const Outline& outline() const { return outline_; }
  // The first statement of the function's body that no barrier follows, or null.
  Stmt* tail() const { return tail_; }
  // Whether `stmt` is an `if` or a `switch` of the skeleton.
  bool IsBranch(const Stmt* stmt) const;

  // The rest may be asked after `Resolve`, of statements in the blocks of the skeleton.
  bool IsCalledIdle() const { return (varying_ & kCallSite) != 0; }
  bool ReturnsDiverge() const { return Varies(returns_); }
  bool MayBeIdle(const Stmt* stmt) const { return Varies(steps_[stmt->position].idle); }
  // For a branch, whether its condition varies. For a jump, or a loop without a barrier, whether
  // some may jump while others stay behind.
  bool Diverges(const Stmt* stmt) const { return Varies(steps_[stmt->position].choice); }
  // Whether some may leave a loop or a switch before others.
  bool ExitsDiverge(const Stmt* stmt) const { return Varies(steps_[stmt->position].exits); }
  bool ContinuesDiverge(const Stmt* loop) const { return Varies(steps_[loop->position].continues); }
  // Whether idle invocations make this assignment too: a call's, or one that a condition needs.
  bool IsForAll(const Stmt* stmt) const;

 private:
  struct Step {
    Node idle = kUniformNode;
    Node choice = kUniformNode;
    Node exits = kUniformNode;
    Node continues = kUniformNode;
    Node for_all = kUniformNode;
  };
  // A part of the function at whose end idle invocations may wake.
  struct Region {
    enum Kind { kFunction, kArm, kCase, kLoop, kIteration };
    Kind kind;
    Outline::Range range;
    Node waiting;  // Some are idle until its end.
    Node left;     // Some jump to its end.
  };
  struct CallSite {
    const Function* callee;
    Node node;
    Sources source;
  };

  bool Varies(Node node) const { return (walker_.graph().SourcesOf(node) & varying_) != 0; }
  Node WaitingFrom(size_t region);
  void Leave(size_t region, Node choice);
  Node Condition(const Expr* condition);
  Node Overwrite(const Stmt* assignment);
  void Visit(Stmt* stmt);
  void VisitBlock(Block& block);
  void VisitRegion(Block& block, Region::Kind kind, Node waiting, Node left);
  void VisitLoop(Stmt* loop);
  void VisitJump(Stmt* jump);
  void VisitCall(Stmt* stmt);
  void VisitAssignment(Stmt* stmt);

  Function& function_;
  const Outline outline_;
  UniformityWalker walker_;
  Stmt* tail_ = nullptr;
  std::vector<Step> steps_;
  std::vector<CallSite> calls_;
  std::vector<Region> regions_;
  Node idle_ = kUniformNode;  // At the current statement.
  Node returns_ = kUniformNode;

  Sources varying_ = 0;
  std::vector<bool> needed_;  // The nodes that must stay uniform.
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_BARRIERS_PLAN_H_
