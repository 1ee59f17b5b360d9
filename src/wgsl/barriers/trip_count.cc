#include "wgsl/barriers/trip_count.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "wgsl/builder.h"
#include "wgsl/early_evaluation.h"

namespace spv2wgsl::wgsl {
namespace {

// Past this, one vote costs less than the barriers that it may save.
constexpr int kMaxIterations = 32;

// The bits of an integer expression or a comparison, if it depends only on `counter`.
std::optional<uint32_t> Evaluate(const Expr* expr, const Symbol* counter, uint32_t count) {
  if (expr->Is(ExprKind::kSymbol) && expr->symbol == counter) return count;
  if (expr->IsConstant()) expr = LookThrough(expr);
  if (expr->Is(ExprKind::kLiteral)) return expr->bits;
  if (!expr->Is(ExprKind::kBinary)) return std::nullopt;
  const Type* type = expr->args[0]->type;
  const auto left = Evaluate(expr->args[0], counter, count);
  const auto right = left ? Evaluate(expr->args[1], counter, count) : std::nullopt;
  if (!right || !type->IsInteger()) return std::nullopt;
  return FoldIntegers(expr->op, type->Is(TypeKind::kI32), *left, *right);
}

bool AssignsLocal(const Stmt* stmt) {
  return stmt != nullptr && stmt->Is(StmtKind::kAssign) && stmt->target->Is(ExprKind::kSymbol) &&
         stmt->target->symbol->IsLocal();
}

// The assignment of `counter` in `block`, unless a `continue` can pass it by.
const Stmt* FindStep(const Block& block, const Symbol* counter, const Outline& outline) {
  for (const Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
    if (AssignsLocal(stmt) && stmt->target->symbol == counter) return stmt;
    if ((outline.Jumps(stmt) & Outline::kContinues) != 0) break;
  }
  return nullptr;
}

bool CountsOut(const Stmt* loop, const Stmt* start, const Outline& outline) {
  const Symbol* counter = start->target->symbol;
  const auto writes = outline.Writes(loop);
  if (std::count(writes.begin(), writes.end(), counter->index) != 1) return false;
  const Stmt* step = FindStep(loop->other, counter, outline);
  if (step == nullptr) step = FindStep(loop->body, counter, outline);
  if (step == nullptr) return false;
  auto count = Evaluate(start->value, nullptr, 0);
  for (int i = 0; count && i <= kMaxIterations; ++i) {
    if (Evaluate(loop->body.first->value, counter, *count) == 1U) return true;
    count = Evaluate(step->value, counter, *count);
  }
  return false;
}

}  // namespace

bool EndsSoon(const Stmt* loop, const Stmt* before, const Outline& outline) {
  const Stmt* test = loop->body.first;
  if (test == nullptr || !test->Is(StmtKind::kIf) || test->body.empty() ||
      !test->body.first->Is(StmtKind::kBreak)) {
    return false;
  }
  for (; AssignsLocal(before) && !before->value->Has(kEffects); before = before->previous) {
    bool tested = false;
    ForEachSymbol(test->value, [&](const Symbol* s) { tested |= s == before->target->symbol; });
    if (tested) return CountsOut(loop, before, outline);
  }
  return false;
}

}  // namespace spv2wgsl::wgsl
