#include "wgsl/ast.h"

#include <algorithm>

namespace spv2wgsl::wgsl {

Symbol* RootOf(const Expr* expr) {
  while (expr->IsAccess() || expr->Is(ExprKind::kAddressOf)) expr = expr->args[0];
  return expr->Is(ExprKind::kSymbol) ? expr->symbol : nullptr;
}

bool Same(const Expr* a, const Expr* b) {
  if (a == b) return true;
  if (a->kind != b->kind || a->op != b->op || a->bits != b->bits || a->type != b->type)
    return false;
  if (a->Is(ExprKind::kBuiltin) ? a->builtin != b->builtin : a->symbol != b->symbol) {
    return false;
  }
  return std::equal(a->args.begin(), a->args.end(), b->args.begin(), b->args.end(), Same);
}

Stmt* Block::InsertBefore(Stmt* before, Stmt* stmt) {
  stmt->parent = this;
  stmt->next = before;
  stmt->previous = before != nullptr ? before->previous : last;
  (stmt->previous != nullptr ? stmt->previous->next : first) = stmt;
  (before != nullptr ? before->previous : last) = stmt;
  return stmt;
}

void Block::Remove(Stmt* stmt) {
  (stmt->previous != nullptr ? stmt->previous->next : first) = stmt->next;
  (stmt->next != nullptr ? stmt->next->previous : last) = stmt->previous;
  stmt->parent = nullptr;
}

void Block::SpliceBefore(Stmt* before, Block& other) {
  while (Stmt* stmt = other.first) {
    other.Remove(stmt);
    InsertBefore(before, stmt);
  }
}

}  // namespace spv2wgsl::wgsl
