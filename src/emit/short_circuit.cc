#include "emit/short_circuit.h"

#include <optional>

namespace spv2wgsl::emit {
namespace {

using wgsl::ExprKind;
using wgsl::Stmt;

bool CallsFunction(const Expr* expr) {
  if (expr->Is(ExprKind::kCall) && expr->symbol->function != nullptr) return true;
  return std::any_of(expr->args.begin(), expr->args.end(), CallsFunction);
}

// A call might never return, and a subgroup operation would see other invocations.
bool MayRunEarly(const Stmt& stmt, size_t first_new_local) {
  if (!stmt.Is(wgsl::StmtKind::kAssign) || !stmt.target->Is(ExprKind::kSymbol)) return false;
  const wgsl::Symbol& target = *stmt.target->symbol;
  return target.IsIntermediate() && target.index >= first_new_local &&
         !stmt.value->Has(wgsl::kEffects | wgsl::kConvergent) && !CallsFunction(stmt.value);
}

// What `value` is where `condition` is known to be `holds`, if that settles it.
std::optional<bool> KnownValue(const Expr* value, const Expr* condition, bool holds) {
  if (value->Is(ExprKind::kLiteral)) return value->bits != 0;
  if (wgsl::Same(value, condition)) return holds;
  const Expr* source = wgsl::LookThrough(condition);
  if (source->op == wgsl::Op::kNot && wgsl::Same(value, source->args[0])) return !holds;
  return std::nullopt;
}

bool Fold(Body& body, const Expr* condition, bool holds, wgsl::Block& computed,
          const wgsl::Block& skipped, size_t first_new_local) {
  const Stmt* fixed = skipped.first;
  if (fixed == nullptr || fixed != skipped.last || !MayRunEarly(*fixed, first_new_local) ||
      !fixed->target->type->Is(TypeKind::kBool) || computed.empty() ||
      computed.last->target != fixed->target) {
    return false;
  }
  const std::optional<bool> known = KnownValue(fixed->value, condition, !holds);
  if (!known) return false;
  for (const Stmt* stmt = computed.first; stmt != nullptr; stmt = stmt->next) {
    if (!MayRunEarly(*stmt, first_new_local)) return false;
  }
  // `a && b` computes b where a holds, and `a || b` where it does not.
  const Expr* left = condition;
  if (holds == *known) {
    const Expr* source = wgsl::LookThrough(condition);
    left = body.builder.Not(source->op == wgsl::Op::kNot ? source : condition);
  }
  Stmt* last = computed.last;
  last->value = *known ? body.builder.Or(left, last->value) : body.builder.And(left, last->value);
  body.block->SpliceBefore(nullptr, computed);
  return true;
}

}  // namespace

bool FoldShortCircuit(Body& body, Stmt& branch, size_t first_new_local) {
  return Fold(body, branch.value, true, branch.body, branch.other, first_new_local) ||
         Fold(body, branch.value, false, branch.other, branch.body, first_new_local);
}

}  // namespace spv2wgsl::emit
