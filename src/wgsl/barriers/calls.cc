#include "wgsl/barriers/calls.h"

#include <algorithm>

namespace spv2wgsl::wgsl {
namespace {

class Isolator {
 public:
  Isolator(Builder& builder, Function& function, const SynchronizingFunctions& functions)
      : builder_(builder), function_(function), functions_(functions) {}

  void Run(Block& block) {
    for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
      current_ = stmt;
      builder_.set_origin(stmt->origin);
      if (Holds(stmt->target) || Holds(stmt->value)) Split(stmt);
      Run(stmt->body);
      Run(stmt->other);
    }
  }

 private:
  bool Holds(const Expr* expr) const {
    return expr != nullptr && HoldsSynchronizingCall(expr, functions_);
  }

  void Split(Stmt* stmt) {
    // WGSL evaluates the left side of an assignment first.
    if (stmt->target != nullptr) stmt->target = SettleIndices(stmt->target);
    const bool stands_alone = stmt->Is(StmtKind::kAssign) || stmt->Is(StmtKind::kEvaluate);
    stmt->value = stands_alone ? SplitOperands(stmt->value) : Extract(stmt->value);
  }

  const Expr* Save(const Expr* expr) {
    const Expr* saved = builder_.Local(function_, SymbolKind::kValue, "", expr->type)->reference;
    current_->parent->InsertBefore(current_, builder_.Assign(saved, expr));
    return saved;
  }

  // `expr` without a call that synchronizes.
  const Expr* Extract(const Expr* expr) {
    expr = SplitOperands(expr);
    return IsSynchronizingCall(expr, functions_) ? Save(expr) : expr;
  }

  // `expr` with no such call among its operands.
  const Expr* SplitOperands(const Expr* expr) {
    if (!Holds(expr)) return expr;
    const bool is_call = IsSynchronizingCall(expr, functions_);
    ExprList args(expr->args.begin(), expr->args.end());
    // What is evaluated before an operand that moves must move too.
    size_t moved = args.size();
    while (moved > 0 && (is_call ? IsHarmless(args[moved - 1]) : !Holds(args[moved - 1]))) --moved;
    for (size_t i = 0; i < moved; ++i) {
      if (i + 1 == moved && !is_call) {
        args[i] = Extract(args[i]);
      } else {
        args[i] = expr->Is(ExprKind::kIndex) ? SettleIndices(args[i]) : Settle(args[i]);
      }
    }
    return moved == 0 ? expr : builder_.Rebuild(expr, args);
  }

  // A harmless expression that keeps the value which `expr` has now.
  const Expr* Settle(const Expr* expr) {
    if (expr->type->Is(TypeKind::kPointer)) return SettleIndices(expr);
    expr = SplitOperands(expr);
    return IsHarmless(expr) && !expr->Has(kReadsLocal) ? expr : Save(expr);
  }

  // Likewise for a reference, which is not read until the whole of it is known.
  const Expr* SettleIndices(const Expr* reference) {
    if (reference->Is(ExprKind::kSymbol)) return reference;
    if (!reference->IsAccess() && !reference->Is(ExprKind::kAddressOf)) return Settle(reference);
    ExprList args = {SettleIndices(reference->args[0])};
    if (reference->Is(ExprKind::kIndex)) args.push_back(Settle(reference->args[1]));
    return builder_.Rebuild(reference, args);
  }

  Builder& builder_;
  Function& function_;
  const SynchronizingFunctions& functions_;
  Stmt* current_ = nullptr;
};

}  // namespace

void IsolateSynchronizingCalls(Builder& builder, Function& function,
                               const SynchronizingFunctions& functions) {
  Isolator(builder, function, functions).Run(function.body);
}

}  // namespace spv2wgsl::wgsl
