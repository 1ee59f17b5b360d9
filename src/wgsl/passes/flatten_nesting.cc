// WGSL promises only 127 levels of braces, and Dawn counts a statement and its block as a level
// each. An `if` that holds too much depth is replaced by its arms, under flags:
//
//   if a { A; if b { B } C }    ->    p = a; if p { A } q = false; if p { q = b; } if q { B } if p
//   { C }
#include <algorithm>
#include <cstdint>

#include "target/limits.h"
#include "wgsl/passes/passes.h"

namespace spv2wgsl::wgsl {
namespace {

// A few levels are left for the function itself, and for what later passes add.
constexpr uint32_t kBudget = target::kMaxNesting - 7;
constexpr uint32_t kGuardCost = 2;

// The levels from a statement to the statements of its body.
uint32_t CostOf(const Stmt* stmt) {
  if (stmt->Is(StmtKind::kSwitch)) return 1;
  return stmt->Is(StmtKind::kIf) || stmt->Is(StmtKind::kLoop) || stmt->Is(StmtKind::kCase) ? 2 : 0;
}

// Stores each statement's height in its `position`, and returns the greatest.
uint32_t Measure(Block& block) {
  uint32_t greatest = 0;
  for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
    uint32_t other = Measure(stmt->other);
    if (stmt->Is(StmtKind::kLoop) && !stmt->other.empty()) ++other;
    stmt->position = CostOf(stmt) + std::max(Measure(stmt->body), other);
    greatest = std::max(greatest, stmt->position);
  }
  return greatest;
}

class Flattener {
 public:
  Flattener(Builder& builder, Function& function) : builder_(builder), function_(function) {}

  // Makes the statements of `block` fit in `room` levels.
  bool Fit(Block& block, uint32_t room) {
    Block source;
    source.SpliceBefore(nullptr, block);
    return Move(source, nullptr, block, room);
  }

 private:
  // The block at the end of `out` that runs only under `guard`.
  Block& Guarded(Block& out, const Expr* guard, Stmt*& open) {
    if (guard == nullptr) return out;
    if (open == nullptr) open = out.Append(builder_.Statement(StmtKind::kIf, guard));
    return open->body;
  }

  bool Move(Block& source, const Expr* guard, Block& out, uint32_t room) {
    const uint32_t cost = guard != nullptr ? kGuardCost : 0;
    if (room < cost) return false;
    Stmt* open = nullptr;
    while (Stmt* stmt = source.first) {
      source.Remove(stmt);
      builder_.set_origin(stmt->origin);
      if (stmt->position <= room - cost || !stmt->Is(StmtKind::kIf)) {
        Guarded(out, guard, open).Append(stmt);
        if (stmt->position <= room - cost) continue;
        const uint32_t inside = cost + CostOf(stmt);
        if (room <= inside || !Fit(stmt->body, room - inside) ||
            !Fit(stmt->other, room - inside - 1)) {
          return false;
        }
        continue;
      }
      const Expr* taken = NewFlag();
      const Expr* skipped = stmt->other.empty() ? nullptr : NewFlag();
      for (const Expr* flag : {taken, skipped}) {
        if (flag != nullptr && guard != nullptr) {
          out.InsertBefore(open, builder_.Assign(flag, builder_.Bool(false)));
        }
      }
      Block& test = Guarded(out, guard, open);
      test.Append(builder_.Assign(taken, stmt->value));
      if (skipped != nullptr) test.Append(builder_.Assign(skipped, builder_.Not(taken)));
      open = nullptr;
      if (!Move(stmt->body, taken, out, room) || !Move(stmt->other, skipped, out, room))
        return false;
    }
    return true;
  }

  const Expr* NewFlag() {
    return builder_.Local(function_, SymbolKind::kTemporary, "taken", builder_.types().Bool())
        ->reference;
  }

  Builder& builder_;
  Function& function_;
};

}  // namespace

bool FlattenNesting(Builder& builder, Function& function) {
  if (Measure(function.body) <= kBudget) return true;
  if (!Flattener(builder, function).Fit(function.body, kBudget)) return false;
  // Guards hide from WGSL that one arm or the other returns.
  if (const Type* result = function.symbol->type; result != nullptr && MayReachEnd(function.body)) {
    function.body.Append(builder.Statement(StmtKind::kReturn, builder.Zero(result)));
  }
  return true;
}

}  // namespace spv2wgsl::wgsl
