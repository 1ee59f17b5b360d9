#include "wgsl/barriers/plan.h"

#include <utility>

namespace spv2wgsl::wgsl {

BarrierPlan::BarrierPlan(Function& function, const SynchronizingFunctions& functions,
                         Summaries& summaries)
    : function_(function),
      outline_(function, functions),
      walker_(function, outline_, summaries, /*predicated=*/true),
      steps_(outline_.size()) {
  Graph& graph = walker_.graph();
  for (Stmt* stmt = function.body.last; stmt != nullptr && !outline_.Synchronizes(stmt);
       stmt = stmt->previous) {
    tail_ = stmt;
  }
  const Node call_site = idle_ = graph.Add(kCallSite);
  returns_ = graph.Add();
  regions_.push_back({Region::kFunction, {}, call_site, returns_});
  for (Stmt* stmt = function.body.first; stmt != tail_; stmt = stmt->next) Visit(stmt);
  if (tail_ != nullptr) steps_[tail_->position].idle = idle_;
  for (Stmt* stmt = tail_; stmt != nullptr; stmt = stmt->next) idle_ = walker_.Walk(stmt, idle_);

  // One caller can bring guards upon all. To the others they are uniform if every choice is.
  const Node guards = graph.AddAfter(call_site);
  for (const Step& step : steps_) graph.Depend(guards, step.choice);
  Summary summary = walker_.Finish(guards);
  summaries[&function] = std::move(summary);
}

void BarrierPlan::Resolve(CallContexts& contexts) {
  varying_ = VaryingSources(function_) | contexts[&function_];
  std::vector<Node> uniform;
  for (const CallSite& call : calls_) {
    if (Varies(call.node)) {
      contexts[call.callee] |= call.source;
    } else {
      uniform.push_back(call.node);
    }
  }
  for (const Step& step : steps_) {
    if (!Varies(step.choice)) uniform.push_back(step.choice);
  }
  needed_ = walker_.graph().Reach(std::move(uniform));
}

bool BarrierPlan::IsBranch(const Stmt* stmt) const {
  return (stmt->Is(StmtKind::kIf) || stmt->Is(StmtKind::kSwitch)) &&
         (outline_.Synchronizes(stmt) || outline_.Jumps(stmt) != 0);
}

bool BarrierPlan::IsForAll(const Stmt* stmt) const {
  const Node node = steps_[stmt->position].for_all;
  return node != kUniformNode && (outline_.Synchronizes(stmt) ? !Varies(node) : needed_[node]);
}

Node BarrierPlan::WaitingFrom(size_t region) {
  const Node node = walker_.graph().Add();
  for (; region < regions_.size(); ++region) walker_.graph().Depend(node, regions_[region].waiting);
  return node;
}

void BarrierPlan::Leave(size_t region, Node choice) {
  Graph& graph = walker_.graph();
  graph.Depend(regions_[region].left, choice);
  regions_[region].waiting = graph.Both(regions_[region].waiting, choice);
  for (size_t i = region + 1; i < regions_.size(); ++i) {
    if (regions_[i].kind == Region::kLoop) graph.Depend(regions_[i].left, choice);
  }
  idle_ = graph.Both(idle_, choice);
}

Node BarrierPlan::Condition(const Expr* condition) {
  return walker_.Value(condition, IsHarmless(condition) ? kUniformNode : idle_);
}

void BarrierPlan::VisitBlock(Block& block) {
  for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) Visit(stmt);
}

void BarrierPlan::VisitRegion(Block& block, Region::Kind kind, Node waiting, Node left) {
  regions_.push_back({kind, outline_.RangeOf(block), waiting, left});
  idle_ = walker_.graph().Both(idle_, waiting);
  VisitBlock(block);
  regions_.pop_back();
  idle_ = WaitingFrom(0);
}

void BarrierPlan::VisitLoop(Stmt* loop) {
  Step& step = steps_[loop->position];
  step.exits = walker_.graph().Add();
  step.continues = walker_.graph().Add();
  // Those that leave in one iteration are idle from the start of the next.
  regions_.push_back({Region::kLoop, outline_.RangeOf(loop), step.exits, step.exits});
  idle_ = walker_.graph().Both(idle_, step.exits);
  walker_.WalkLoop(loop, [&](Block& block) {
    if (&block == &loop->body) {
      VisitRegion(block, Region::kIteration, kUniformNode, step.continues);
    } else {
      VisitBlock(block);
    }
  });
  regions_.pop_back();
  idle_ = WaitingFrom(0);
}

// A jump stays if it takes along no invocation that should have woken before its target.
void BarrierPlan::VisitJump(Stmt* jump) {
  size_t target = jump->Is(StmtKind::kReturn) ? 0 : regions_.size() - 1;
  const auto is_target = [&](Region::Kind kind) {
    if (jump->Is(StmtKind::kContinue)) return kind == Region::kIteration;
    return kind == Region::kLoop || kind == Region::kCase;
  };
  while (target != 0 && !is_target(regions_[target].kind)) --target;

  Node choice = WaitingFrom(regions_[target].kind == Region::kLoop ? target + 1 : target);
  if (jump->Is(StmtKind::kBreakIf)) choice = Condition(jump->value);
  walker_.Walk(jump, idle_);
  Leave(target, steps_[jump->position].choice = choice);
}

// An idle invocation may overwrite a local that it will not read when it wakes. Returns the control
// flow that the assignment then depends on.
Node BarrierPlan::Overwrite(const Stmt* assignment) {
  const Symbol* root = RootOf(assignment->target);
  if (root == nullptr || !root->IsLocal() || !IsHarmless(assignment->target)) return idle_;
  const Node control = steps_[assignment->position].for_all = walker_.graph().Add();
  for (size_t i = regions_.size() - 1; i > 0 && !outline_.Confines(regions_[i].range, root); --i) {
    walker_.graph().Depend(control, regions_[i].waiting);
  }
  return control;
}

void BarrierPlan::VisitCall(Stmt* stmt) {
  if (stmt->target != nullptr) Overwrite(stmt);
  const Expr* call = stmt->value;
  if (call->Is(ExprKind::kCall)) {
    const Function* callee = call->symbol->function;
    calls_.push_back({callee, idle_, kCallSite});
    for (size_t i = 0; i < call->args.size(); ++i) {
      calls_.push_back({callee, walker_.Value(call->args[i], kUniformNode), ParameterSource(i)});
    }
  }
  walker_.Walk(stmt, idle_);
}

void BarrierPlan::VisitAssignment(Stmt* stmt) {
  walker_.Walk(stmt, IsHarmless(stmt->value) ? Overwrite(stmt) : idle_);
}

void BarrierPlan::Visit(Stmt* stmt) {
  Graph& graph = walker_.graph();
  Step& step = steps_[stmt->position];
  step.idle = idle_;
  if (IsBranch(stmt)) {
    step.choice = Condition(stmt->value);
    step.exits = graph.Add();
    const Region::Kind kind = stmt->Is(StmtKind::kIf) ? Region::kArm : Region::kCase;
    walker_.WalkArms(stmt, [&](Block& arm) { VisitRegion(arm, kind, step.choice, step.exits); });
  } else if (outline_.Synchronizes(stmt)) {
    stmt->Is(StmtKind::kLoop) ? VisitLoop(stmt) : VisitCall(stmt);
  } else if (stmt->IsJump() || stmt->Is(StmtKind::kBreakIf)) {
    VisitJump(stmt);
  } else if (stmt->Is(StmtKind::kAssign)) {
    VisitAssignment(stmt);
  } else if (outline_.Jumps(stmt) != 0) {
    // A loop that returns. Either all its returns stay, or all become flags that it tests.
    step.choice = graph.AddAfter(idle_);
    graph.Depend(step.choice, walker_.Walk(stmt, step.choice));
    Leave(0, step.choice);
  } else {
    walker_.Walk(stmt, idle_);
  }
}

}  // namespace spv2wgsl::wgsl
