// Takes every invocation to every barrier, with a flag that says whether it really got there.
//
//   if c { A; barrier; B }    ->    taken = c; if taken { A } barrier; if taken { B }
//
// Each construct that invocations can leave apart has a flag. The innermost is the guard, and a
// jump clears those from there out to its target. docs/barriers.md shows each shape.
#include <cstddef>
#include <deque>
#include <string_view>
#include <utility>
#include <vector>

#include "wgsl/barriers/calls.h"
#include "wgsl/barriers/plan.h"
#include "wgsl/barriers/trip_count.h"
#include "wgsl/barriers/uniformity.h"
#include "wgsl/barriers/vote.h"
#include "wgsl/passes/passes.h"

namespace spv2wgsl::wgsl {
namespace {

class Predicator {
 public:
  Predicator(Builder& builder, const BarrierPlan& plan, const CallContexts& contexts, Vote& vote)
      : builder_(builder),
        plan_(plan),
        outline_(plan.outline()),
        function_(plan.function()),
        contexts_(contexts),
        vote_(vote) {}

  void Run() {
    Block source;
    Block& out = function_.body;
    source.SpliceBefore(nullptr, out);
    const Expr* flag = nullptr;
    if (plan_.IsCalledIdle()) flag = NewFlag("is_active", SymbolKind::kParameter);
    if (plan_.ReturnsDiverge()) flag = StartFlag(out, "running", flag);
    frames_.push_back({StmtKind::kReturn, flag});
    while (source.first != plan_.tail()) Move(source, out);

    // No barrier follows the tail, so its returns stay.
    if (!source.empty()) Guarded(out, GuardOf(source.first)).SpliceBefore(nullptr, source);
    if (const Type* type = function_.symbol->type; type != nullptr && MayReachEnd(out)) {
      out.Append(builder_.Statement(StmtKind::kReturn,
                                    result_ != nullptr ? result_ : builder_.Zero(type)));
    }
  }

 private:
  struct Frame {
    StmtKind left_by;  // The jump that goes to its end, or kIf for none.
    const Expr* flag;  // Null if all that enter it stay together.
  };
  // Which jumps have their targets inside the statement that is being guarded.
  struct Enclosure {
    bool breakable = false;
    bool loop = false;
  };

  const Expr* NewFlag(std::string_view name, SymbolKind kind = SymbolKind::kTemporary) {
    return builder_.Local(function_, kind, name, builder_.types().Bool())->reference;
  }

  // A null `value` is true.
  const Expr* StartFlag(Block& out, std::string_view name, const Expr* value) {
    const Expr* flag = NewFlag(name);
    out.Append(builder_.Assign(flag, value != nullptr ? value : builder_.Bool(true)));
    return flag;
  }

  const Expr* InnermostFlag() const {
    for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
      if (frame->flag != nullptr) return frame->flag;
    }
    return nullptr;
  }

  const Expr* GuardOf(const Stmt* stmt) const {
    return plan_.MayBeIdle(stmt) ? InnermostFlag() : nullptr;
  }

  const Expr* Within(const Expr* guard, const Expr* condition) {
    return guard != nullptr ? builder_.And(guard, condition) : condition;
  }

  // The block at the end of `out` that runs only under `guard`.
  Block& Guarded(Block& out, const Expr* guard) {
    if (guard == nullptr) return out;
    if (open_ == nullptr || open_ != out.last || open_->value != guard) {
      open_ = out.Append(builder_.Statement(StmtKind::kIf, guard));
    }
    return open_->body;
  }

  Stmt* If(const Expr* condition, Stmt* then) {
    Stmt* stmt = builder_.Statement(StmtKind::kIf, condition);
    stmt->body.Append(then);
    return stmt;
  }

  Stmt* BreakUnless(const Expr* condition) {
    return If(builder_.Not(condition), builder_.Statement(StmtKind::kBreak));
  }

  void ClearFlags(const Stmt* jump, Block& out) {
    if (jump->value != nullptr) {
      if (result_ == nullptr) {
        result_ =
            builder_.Local(function_, SymbolKind::kVariable, "result", function_.symbol->type)
                ->reference;
      }
      out.Append(builder_.Assign(result_, jump->value));
    }
    for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame) {
      if (frame->flag != nullptr) out.Append(builder_.Assign(frame->flag, builder_.Bool(false)));
      if (frame->left_by == jump->kind) break;
    }
  }

  // Appends `stmt`, which holds no barrier, with the jumps that leave it turned into flags. Returns
  // whether there were any.
  bool AppendWithoutJumps(Stmt* stmt, Block& out, Enclosure enclosure) {
    if (stmt->Is(StmtKind::kReturn) || (stmt->Is(StmtKind::kBreak) && !enclosure.breakable) ||
        (stmt->Is(StmtKind::kContinue) && !enclosure.loop)) {
      ClearFlags(stmt, out);
      if (enclosure.breakable) out.Append(builder_.Statement(StmtKind::kBreak));
      return true;
    }
    out.Append(stmt);
    const bool breakable = stmt->Is(StmtKind::kLoop) || stmt->Is(StmtKind::kSwitch);
    const Enclosure inner = {enclosure.breakable || breakable,
                             enclosure.loop || stmt->Is(StmtKind::kLoop)};
    bool jumps = RemoveJumps(stmt->body, inner);
    jumps |= RemoveJumps(stmt->other, inner);
    if (jumps && breakable && enclosure.breakable) out.Append(BreakUnless(InnermostFlag()));
    return jumps;
  }

  bool RemoveJumps(Block& block, Enclosure enclosure) {
    Block source;
    source.SpliceBefore(nullptr, block);
    bool any = false;
    bool just_jumped = false;
    Block* out = &block;
    while (Stmt* stmt = source.first) {
      source.Remove(stmt);
      if (just_jumped && !enclosure.breakable) {
        out = &block.Append(builder_.Statement(StmtKind::kIf, InnermostFlag()))->body;
      }
      just_jumped = AppendWithoutJumps(stmt, *out, enclosure);
      any |= just_jumped;
    }
    return any;
  }

  void AppendDivergent(Stmt* stmt, Block& out, const Expr* guard) {
    if (!AppendWithoutJumps(stmt, Guarded(out, guard), {})) return;
    open_ = nullptr;
    voted_ = nullptr;
  }

  void MoveAll(Block& source, Block& out, Frame frame) {
    frames_.push_back(frame);
    while (!source.empty()) Move(source, out);
    frames_.pop_back();
  }

  void RewriteInPlace(Block& block, Frame frame) {
    Block source;
    source.SpliceBefore(nullptr, block);
    MoveAll(source, block, frame);
  }

  void AppendUniformBranch(Stmt* stmt, Block& out, const Expr* guard) {
    Frame frame = {stmt->Is(StmtKind::kIf) ? StmtKind::kIf : StmtKind::kBreak, nullptr};
    if (plan_.ExitsDiverge(stmt)) frame.flag = StartFlag(out, "in_switch", guard);
    for (Block* arm : outline_.Arms(stmt)) RewriteInPlace(*arm, frame);
    out.Append(stmt);
  }

  // An arm without a barrier runs first, as it would on hardware, where the others wait for it.
  void AppendDivergentIf(Stmt* stmt, Block& out, const Expr* guard) {
    const bool in_body = outline_.Synchronizes(stmt->body);
    Block& first = in_body ? stmt->body : stmt->other;
    Block& second = in_body ? stmt->other : stmt->body;
    const Expr* taken =
        StartFlag(out, "taken", Within(guard, in_body ? stmt->value : builder_.Not(stmt->value)));
    const Expr* skipped = nullptr;
    if (outline_.Synchronizes(second)) {
      skipped = StartFlag(out, "not_taken", Within(guard, builder_.Not(taken)));
    } else if (!second.empty()) {
      Stmt* rest = builder_.Statement(StmtKind::kIf, Within(guard, builder_.Not(taken)));
      rest->body.SpliceBefore(nullptr, second);
      AppendDivergent(rest, out, nullptr);
    }
    MoveAll(first, out, {StmtKind::kIf, taken});
    MoveAll(second, out, {StmtKind::kIf, skipped});
  }

  // The switch stays, but a clause with a barrier only raises a flag, and its body follows.
  void AppendDivergentSwitch(Stmt* stmt, Block& out, const Expr* guard) {
    std::deque<std::pair<Block, const Expr*>> clauses;
    for (Block* arm : outline_.Arms(stmt)) {
      if (!outline_.Synchronizes(*arm)) continue;
      auto& [body, flag] = clauses.emplace_back();
      flag = StartFlag(out, "in_case", builder_.Bool(false));
      body.SpliceBefore(nullptr, *arm);
      arm->Append(builder_.Assign(flag, builder_.Bool(true)));
    }
    AppendDivergent(stmt, out, guard);
    for (auto& [body, flag] : clauses) MoveAll(body, out, {StmtKind::kBreak, flag});
  }

  void AppendLoop(Stmt* loop, Block& out, const Expr* guard) {
    const Expr* const outer_voted = voted_;
    const Expr* looping = plan_.ExitsDiverge(loop) ? StartFlag(out, "looping", guard) : nullptr;
    if (looping == nullptr && guard != nullptr && guard != voted_ &&
        !EndsSoon(loop, out.last, outline_)) {
      // Its bounds may be nonsense, and the loop endless, when nobody was to enter it.
      out.Append(If(vote_.Any(guard), loop));
      voted_ = guard;
    } else {
      out.Append(loop);
    }
    frames_.push_back({StmtKind::kBreak, looping});
    Block source;
    source.SpliceBefore(nullptr, loop->body);
    Frame iteration = {StmtKind::kContinue, nullptr};
    if (plan_.ContinuesDiverge(loop)) {
      iteration.flag = StartFlag(loop->body, "in_iteration", looping != nullptr ? looping : guard);
    }
    if (looping != nullptr) {
      // The vote follows the tests that open the loop, but no `continue` may pass it by.
      frames_.push_back(iteration);
      while (!source.empty() && !outline_.Synchronizes(source.first) &&
             (outline_.Jumps(source.first) & Outline::kContinues) == 0) {
        Move(source, loop->body);
      }
      frames_.pop_back();
      loop->body.Append(BreakUnless(vote_.Any(looping)));
      voted_ = looping;
    }
    MoveAll(source, loop->body, iteration);
    RewriteInPlace(loop->other, {StmtKind::kIf, nullptr});
    frames_.pop_back();
    voted_ = looping == nullptr ? outer_voted : nullptr;
  }

  void AppendCall(Stmt* stmt, Block& out, const Expr* guard) {
    if (const Expr* call = stmt->value; call->Is(ExprKind::kCall)) {
      const auto context = contexts_.find(call->symbol->function);
      if (context != contexts_.end() && (context->second & kCallSite) != 0) {
        ExprList args(call->args.begin(), call->args.end());
        args.push_back(guard != nullptr ? guard : builder_.Bool(true));
        stmt->value = builder_.Rebuild(call, args);
      }
    }
    if (guard == nullptr || stmt->target == nullptr || plan_.IsForAll(stmt)) {
      out.Append(stmt);
      return;
    }
    const Expr* result =
        builder_.Local(function_, SymbolKind::kValue, "", stmt->value->type)->reference;
    out.Append(builder_.Assign(result, std::exchange(stmt->value, result)));
    Guarded(out, guard).Append(stmt);
  }

  // Moves the first statement of `source`.
  void Move(Block& source, Block& out) {
    Stmt* stmt = source.first;
    builder_.set_origin(stmt->origin);
    source.Remove(stmt);
    const Expr* guard = GuardOf(stmt);
    const bool diverges = plan_.Diverges(stmt);
    if (plan_.IsBranch(stmt) && !diverges) {
      AppendUniformBranch(stmt, out, guard);
    } else if (outline_.Synchronizes(stmt)) {
      if (stmt->Is(StmtKind::kIf)) return AppendDivergentIf(stmt, out, guard);
      if (stmt->Is(StmtKind::kSwitch)) return AppendDivergentSwitch(stmt, out, guard);
      if (stmt->Is(StmtKind::kLoop)) return AppendLoop(stmt, out, guard);
      AppendCall(stmt, out, guard);
    } else if (diverges) {
      if (stmt->Is(StmtKind::kBreakIf))
        stmt = If(stmt->value, builder_.Statement(StmtKind::kBreak));
      AppendDivergent(stmt, out, guard);
    } else {
      const bool for_all = outline_.Jumps(stmt) != 0 || plan_.IsForAll(stmt);
      Guarded(out, for_all ? nullptr : guard).Append(stmt);
    }
  }

  Builder& builder_;
  const BarrierPlan& plan_;
  const Outline& outline_;
  Function& function_;
  const CallContexts& contexts_;
  Vote& vote_;

  std::vector<Frame> frames_;
  Stmt* open_ = nullptr;          // The latest guard, while its flag has not changed.
  const Expr* voted_ = nullptr;   // A flag that is known to be set in some invocation.
  const Expr* result_ = nullptr;  // Holds the value of a `return` that became a flag.
};

}  // namespace

void MakeBarriersUniform(Builder& builder) {
  const Module& module = builder.module();
  if (BarriersAreUniform(module)) return;

  const SynchronizingFunctions functions = FindSynchronizingFunctions(module);
  Summaries summaries;
  std::deque<BarrierPlan> plans;
  for (Function* function : module.order) {
    if (functions.contains(function)) {
      IsolateSynchronizingCalls(builder, *function, functions);
      plans.emplace_back(*function, functions, summaries);
    } else {
      Summary summary = Summarize(*function, functions, summaries);
      summaries[function] = std::move(summary);
    }
  }
  CallContexts contexts;
  for (auto plan = plans.rbegin(); plan != plans.rend(); ++plan) plan->Resolve(contexts);
  Vote vote(builder);
  for (const BarrierPlan& plan : plans) Predicator(builder, plan, contexts, vote).Run();
  vote.Finish();
}

}  // namespace spv2wgsl::wgsl
