// The shape of `if` statements, and where control can go from one.
#include <utility>

#include "wgsl/passes/passes.h"

namespace spv2wgsl::wgsl {
namespace {

bool EndsInJump(const Block& block) { return !block.empty() && block.last->IsJump(); }

// Whether a `break` leaves the switch that holds `block`.
bool Breaks(const Block& block) {
  for (const Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
    if (stmt->Is(StmtKind::kBreak)) return true;
    if (stmt->Is(StmtKind::kIf) && (Breaks(stmt->body) || Breaks(stmt->other))) return true;
  }
  return false;
}

}  // namespace

void AppendIf(Builder& builder, Block& block, Stmt* stmt) {
  if (stmt->body.empty() && stmt->other.empty()) return;
  const bool only_jumps = EndsInJump(stmt->other) && stmt->other.first == stmt->other.last;
  if (stmt->body.empty() || (only_jumps && !EndsInJump(stmt->body))) {
    Block first;
    first.SpliceBefore(nullptr, stmt->body);
    stmt->body.SpliceBefore(nullptr, stmt->other);
    stmt->other.SpliceBefore(nullptr, first);
    stmt->value = builder.Not(stmt->value);
  }
  block.Append(stmt);
  if (EndsInJump(stmt->body)) block.SpliceBefore(nullptr, stmt->other);
}

bool MayReachEnd(const Block& block) {
  const Stmt* last = block.last;
  if (last == nullptr) return true;
  if (last->Is(StmtKind::kIf)) return MayReachEnd(last->body) || MayReachEnd(last->other);
  if (last->Is(StmtKind::kSwitch)) {
    for (const Stmt* clause = last->body.first; clause != nullptr; clause = clause->next) {
      if (MayReachEnd(clause->body) || Breaks(clause->body)) return true;
    }
    return false;
  }
  return !last->IsJump();
}

}  // namespace spv2wgsl::wgsl
