#include "wgsl/barriers/outline.h"

#include <algorithm>
#include <string_view>

namespace spv2wgsl::wgsl {

bool IsSynchronizingCall(const Expr* expr, const SynchronizingFunctions& functions) {
  if (expr->Is(ExprKind::kBuiltin)) return expr->Calls(fn::kBarrier);
  return expr->Is(ExprKind::kCall) && functions.contains(expr->symbol->function);
}

bool HoldsSynchronizingCall(const Expr* expr, const SynchronizingFunctions& functions) {
  return IsSynchronizingCall(expr, functions) ||
         std::any_of(expr->args.begin(), expr->args.end(), [&](const Expr* arg) {
           return arg->Has(kEffects) && HoldsSynchronizingCall(arg, functions);
         });
}

bool IsHarmless(const Expr* expr) {
  if (expr->Has(kEffects | kConvergent | kReadsGlobal)) return false;
  if (expr->Is(ExprKind::kCall) && expr->symbol->function != nullptr) return false;
  return std::all_of(expr->args.begin(), expr->args.end(), IsHarmless);
}

Outline::Outline(Function& function, const SynchronizingFunctions& functions)
    : functions_(functions), lives_(function.locals.size()) {
  Survey(function.body);
}

void Outline::NoteWrite(const Expr* reference) {
  const Symbol* root = RootOf(reference);
  if (root == nullptr || !root->IsInFunction()) return;
  ++lives_[root->index].writes;
  writes_.push_back(root->index);
}

void Outline::Mention(const Expr* expr, uint32_t position) {
  if (expr->Is(ExprKind::kSymbol) && expr->symbol->IsLocal()) {
    Life& life = lives_[expr->symbol->index];
    life.first = std::min(life.first, position);
    life.last = position;
  }
  for (const Expr* arg : expr->args) {
    if (expr->Is(ExprKind::kCall) && arg->type->Is(TypeKind::kPointer)) NoteWrite(arg);
    Mention(arg, position);
  }
}

Outline::Entry Outline::Survey(Block& block) {
  Entry whole;
  for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
    stmt->position = size();
    entries_.emplace_back();
    Entry entry;
    entry.writes.begin = static_cast<uint32_t>(writes_.size());
    for (const Expr* expr : {stmt->value, stmt->target}) {
      if (expr == nullptr) continue;
      if (expr == stmt->target && expr != stmt->value && expr->Is(ExprKind::kSymbol) &&
          expr->symbol->IsLocal() && lives_[expr->symbol->index].first == UINT32_MAX) {
        lives_[expr->symbol->index].first_stored_in = &block;
      }
      Mention(expr, stmt->position);
      entry.synchronizes |= HoldsSynchronizingCall(expr, functions_);
    }
    if (stmt->target != nullptr) NoteWrite(stmt->target);
    for (Block* nested : {&stmt->body, &stmt->other}) {
      const Entry inner = Survey(*nested);
      entry.jumps |= inner.jumps;
      entry.synchronizes |= inner.synchronizes;
    }
    if (stmt->Is(StmtKind::kBreak) || stmt->Is(StmtKind::kBreakIf)) entry.jumps = kBreaks;
    if (stmt->Is(StmtKind::kContinue)) entry.jumps = kContinues;
    if (stmt->Is(StmtKind::kReturn)) entry.jumps = kReturns;
    if (stmt->Is(StmtKind::kSwitch)) entry.jumps &= kContinues | kReturns;
    if (stmt->Is(StmtKind::kLoop)) entry.jumps &= kReturns;
    entry.end = size();
    entry.writes.end = static_cast<uint32_t>(writes_.size());
    entries_[stmt->position] = entry;
    whole.jumps |= entry.jumps;
    whole.synchronizes |= entry.synchronizes;
  }
  return whole;
}

Outline::Range Outline::RangeOf(const Block& block) const {
  return block.empty() ? Range{} : Range{block.first->position, RangeOf(block.last).end};
}

bool Outline::Synchronizes(const Block& block) const {
  for (const Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
    if (Synchronizes(stmt)) return true;
  }
  return false;
}

absl::InlinedVector<Block*, 2> Outline::Arms(Stmt* stmt) const {
  absl::InlinedVector<Block*, 2> arms;
  if (stmt->Is(StmtKind::kIf)) {
    arms = {&stmt->body, &stmt->other};
  } else {
    for (Stmt* clause = stmt->body.first; clause != nullptr; clause = clause->next) {
      arms.push_back(&clause->body);
    }
  }
  if (Synchronizes(stmt)) {
    std::stable_partition(arms.begin(), arms.end(),
                          [&](const Block* arm) { return !Synchronizes(*arm); });
  }
  return arms;
}

std::span<const uint32_t> Outline::Writes(const Stmt* stmt) const {
  const Range range = entries_[stmt->position].writes;
  return std::span(writes_).subspan(range.begin, range.end - range.begin);
}

bool Outline::Confines(Range range, const Symbol* local) const {
  const Life& life = lives_[local->index];
  if (life.first < range.begin || life.last >= range.end) return false;
  return IsValue(local) ||
         (life.first_stored_in != nullptr && life.last < RangeOf(*life.first_stored_in).end);
}

}  // namespace spv2wgsl::wgsl
