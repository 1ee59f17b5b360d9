// Moves each value to its use, where that changes nothing, and drops stores that nothing reads.
//
//   t1 = g; t2 = t1 + 2; g = t2;    ->    g = g + 2;
//   t1 = g; g = 0; h = t1;          stays, since `g` is written in between
//
// Three sweeps over the statements in written order: count reads and note where each variable is
// written; drop dead stores, last first; substitute. A definition dominates its uses, so the writes
// that can run between the two are those written between them, and those in a loop that holds the
// use but not the definition.
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "wgsl/passes/passes.h"

namespace spv2wgsl::wgsl {
namespace {

constexpr uint16_t kMaxDepth = 20;
constexpr uint16_t kMaxRepeatedDepth = 4;

// Whether `expr` only names a part of something, and so is worth repeating at each use. Memory that
// other invocations write is read once.
bool IsRepeatable(const Expr* expr) {
  if (expr->depth > kMaxRepeatedDepth) return false;
  if (expr->Is(ExprKind::kSymbol)) {
    return expr->symbol->kind != SymbolKind::kStorage &&
           expr->symbol->kind != SymbolKind::kWorkgroup;
  }
  return (expr->IsAccess() || expr->Is(ExprKind::kLiteral)) &&
         std::all_of(expr->args.begin(), expr->args.end(), IsRepeatable);
}

// Whether `expr` reads a local whose type has no name. That can only be a `let`, so its reads must
// stay beside it.
bool ReadsBuiltinResult(const Expr* expr) {
  if (!expr->Has(kNamesLocals)) return false;
  if (expr->Is(ExprKind::kSymbol)) return expr->type->Is(TypeKind::kBuiltinResult);
  return std::any_of(expr->args.begin(), expr->args.end(), ReadsBuiltinResult);
}

class Inliner {
 public:
  Inliner(Builder& builder, Function& function)
      : builder_(builder),
        function_(function),
        global_(static_cast<uint32_t>(function.locals.size())),
        locals_(global_ + 1) {
    steps_.reserve(2 * locals_.size());
    writes_.reserve(2 * locals_.size());
  }

  void Run() {
    loops_.push_back({0, UINT32_MAX, UINT32_MAX, 0});
    Survey(function_.body, 0, 0);
    SortWrites();
    // A dead read may precede the store that it kept alive, and then a second sweep finds that too.
    for (int sweep = 0; sweep < 2 && std::exchange(may_hold_dead_stores_, false); ++sweep) {
      for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
        use_ = *step;
        if (step->stmt->parent != nullptr) DropIfDead(step->stmt);
      }
    }
    for (const Step& step : steps_) {
      if (step.stmt->parent != nullptr) Rewrite(step);
    }
  }

 private:
  struct Local {
    uint32_t reads = 0;
    uint32_t unreplaced = 0;  // Reads that still name it.
    uint32_t write_count = 0;
    uint32_t first_write = 0;  // Its writes start here in `positions_`.
    uint32_t first_read = UINT32_MAX;
    uint32_t last_read = 0;
    uint32_t scope_end = 0;      // Of the block that holds `definition`.
    Stmt* definition = nullptr;  // The last assignment of the whole.
    bool is_value = false;       // `definition` is its only write, and runs before each read.
  };
  struct Step {
    Stmt* stmt;
    uint32_t loop;  // The innermost one that holds it; 0 is the function.
  };
  struct Loop {
    uint32_t begin;
    uint32_t end;
    uint32_t last_break;
    uint32_t parent;
  };
  struct Write {
    uint32_t memory;
    uint32_t position;
  };

  // All memory at module scope counts as one.
  uint32_t MemoryOf(const Symbol* symbol) const {
    return symbol != nullptr && symbol->IsInFunction() ? symbol->index : global_;
  }

  void NoteWrite(uint32_t memory, uint32_t position) {
    ++locals_[memory].write_count;
    writes_.push_back({memory, position});
  }

  void NoteReads(const Expr* expr, uint32_t position) {
    if (!expr->Has(kNamesLocals | kEffects)) return;
    if (expr->Is(ExprKind::kSymbol)) {
      Local& local = locals_[expr->symbol->index];
      ++local.reads;
      local.first_read = std::min(local.first_read, position);
      local.last_read = position;
    }
    for (const Expr* arg : expr->args) {
      if (expr->Has(kEffects) && arg->type->Is(TypeKind::kPointer)) {
        NoteWrite(MemoryOf(RootOf(arg)), position);
      }
      NoteReads(arg, position);
    }
  }

  // Calls `visit` with the indices of a reference, which are read even when it is written.
  template <typename Visit>
  static void ForEachIndex(const Expr* reference, const Visit& visit) {
    for (; reference->IsAccess(); reference = reference->args[0]) {
      if (reference->Is(ExprKind::kIndex)) visit(reference->args[1]);
    }
  }

  // `left_by_break` is the loop that a `break` here leaves, or 0.
  void Survey(Block& block, uint32_t loop, uint32_t left_by_break) {
    for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
      const auto position = static_cast<uint32_t>(steps_.size());
      stmt->position = position;
      steps_.push_back({stmt, loop});
      if (stmt->value != nullptr) {
        NoteReads(stmt->value, position);
        if (stmt->value->Has(kEffects)) NoteWrite(global_, position);
      }
      if (stmt->Is(StmtKind::kAssign)) {
        ForEachIndex(stmt->target, [&](const Expr* index) { NoteReads(index, position); });
        NoteWrite(MemoryOf(RootOf(stmt->target)), position);
      } else if (stmt->Is(StmtKind::kLoop)) {
        const auto inner = static_cast<uint32_t>(loops_.size());
        loops_.push_back({position, 0, position, loop});
        Survey(stmt->body, inner, inner);
        Survey(stmt->other, inner, inner);
        loops_[inner].end = static_cast<uint32_t>(steps_.size());
      } else if (stmt->Is(StmtKind::kBreak) || stmt->Is(StmtKind::kBreakIf)) {
        if (left_by_break != 0) loops_[left_by_break].last_break = position;
      } else if (!stmt->body.empty() || !stmt->other.empty()) {
        Survey(stmt->body, loop, stmt->Is(StmtKind::kSwitch) ? 0 : left_by_break);
        Survey(stmt->other, loop, left_by_break);
      }
    }
    for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
      if (stmt->Is(StmtKind::kAssign) && stmt->target->Is(ExprKind::kSymbol) &&
          stmt->target->symbol->IsLocal()) {
        Local& local = locals_[stmt->target->symbol->index];
        local.definition = stmt;
        local.scope_end = static_cast<uint32_t>(steps_.size());
      }
    }
  }

  void SortWrites() {
    uint32_t end = 0;
    for (uint32_t i = 0; i < locals_.size(); ++i) {
      Local& local = locals_[i];
      local.first_write = end += local.write_count;
      local.is_value =
          local.write_count == 1 && local.definition != nullptr &&
          (function_.locals[i]->kind == SymbolKind::kValue ||
           (local.first_read > local.definition->position && local.last_read < local.scope_end));
    }
    positions_.resize(end);
    for (auto write = writes_.rbegin(); write != writes_.rend(); ++write) {
      positions_[--locals_[write->memory].first_write] = write->position;
    }
  }

  void Forget(const Expr* expr) {
    if (!expr->Has(kNamesLocals)) return;
    if (expr->Is(ExprKind::kSymbol)) {
      Local& local = locals_[expr->symbol->index];
      may_hold_dead_stores_ |= --local.reads == 0 && local.definition != nullptr &&
                               local.definition->position > use_.stmt->position;
    }
    for (const Expr* arg : expr->args) Forget(arg);
  }

  void DropIfDead(Stmt* stmt) {
    if (stmt->Is(StmtKind::kAssign)) {
      const Symbol* root = RootOf(stmt->target);
      if (root == nullptr || !root->IsLocal() || locals_[root->index].reads != 0) return;
      ForEachIndex(stmt->target, [&](const Expr* index) { Forget(index); });
      if (stmt->value->Has(kEffects)) {
        stmt->kind = StmtKind::kEvaluate;
        stmt->target = nullptr;
        return;
      }
    } else if (!stmt->Is(StmtKind::kIf) || !stmt->body.empty() || !stmt->other.empty() ||
               stmt->value->Has(kEffects)) {
      return;
    }
    Forget(stmt->value);
    stmt->parent->Remove(stmt);
  }

  // Whether `memory` is written strictly between two positions.
  bool Written(uint32_t memory, uint32_t after, uint32_t before) const {
    const Local& local = locals_[memory];
    if (local.is_value) return false;
    const auto begin = positions_.begin() + local.first_write;
    const auto end = begin + local.write_count;
    const auto next = std::upper_bound(begin, end, after);
    return next != end && *next < before;
  }

  bool ReadsWritten(const Expr* expr, uint32_t after, uint32_t before) const {
    if (expr->Has(kReadsGlobal) && Written(global_, after, before)) return true;
    return ReadsWrittenLocal(expr, after, before);
  }

  bool ReadsWrittenLocal(const Expr* expr, uint32_t after, uint32_t before) const {
    if (!expr->Has(kReadsLocal)) return false;
    if (expr->Is(ExprKind::kSymbol)) return Written(expr->symbol->index, after, before);
    return std::any_of(expr->args.begin(), expr->args.end(),
                       [&](const Expr* arg) { return ReadsWrittenLocal(arg, after, before); });
  }

  // Whether the definition's expression has the same value at the current statement.
  bool KeepsValue(const Stmt* definition) const {
    const Expr* value = definition->value;
    if (!value->Has(kReadsLocal | kReadsGlobal)) return true;
    uint32_t from = definition->position;
    uint32_t to = use_.stmt->position;
    for (uint32_t loop = use_.loop; loops_[loop].begin > from; loop = loops_[loop].parent) {
      to = loops_[loop].end;
    }
    // What follows a loop's last `break` does not run between the definition and a use after it.
    if (const Loop& loop = loops_[steps_[from].loop]; loop.end <= use_.stmt->position) {
      if (ReadsWritten(value, from, loop.last_break)) return false;
      from = loop.end - 1;
    }
    return !ReadsWritten(value, from, to);
  }

  // Where a read stands in its statement.
  struct Context {
    uint16_t depth = 0;
    bool takes_constant = true;  // A constant here makes no operation a const-expression.
    bool conditional = false;    // In the right operand of `&&` or `||`.
  };

  // A name from the source stays, unless it only renames something or is at once given another.
  bool IsNameNeedless(const Symbol* symbol, const Expr* value) const {
    const Stmt* use = use_.stmt;
    const bool is_whole = use->value == symbol->reference && locals_[symbol->index].reads == 1;
    if (is_whole && use->Is(StmtKind::kReturn))
      return use->previous == locals_[symbol->index].definition;
    if (symbol->kind != SymbolKind::kValue) return false;
    return IsRepeatable(value) ||
           (is_whole && use->Is(StmtKind::kAssign) && use->target->Has(kReadsLocal | kReadsGlobal));
  }

  bool CanReplace(const Symbol* symbol, Context context) const {
    const Local& local = locals_[symbol->index];
    if (!local.is_value || local.definition->parent == nullptr) return false;
    const Stmt* definition = local.definition;
    const Expr* value = definition->value;
    if (definition->position >= use_.stmt->position) return false;
    if (!symbol->name.empty() && !IsNameNeedless(symbol, value)) return false;
    if (value->IsConstant() && !context.takes_constant) return false;
    if (context.depth + value->depth > kMaxDepth || ReadsBuiltinResult(value)) return false;
    if (IsRepeatable(value)) return KeepsValue(definition);
    if (local.reads != 1 || definition->parent != use_.stmt->parent) return false;
    if (value->Has(kEffects)) return definition == previous_ && !context.conditional;
    if (value->Has(kConvergent) && (context.conditional || last_control_ > definition->position)) {
      return false;
    }
    return KeepsValue(definition);
  }

  const Expr* Replace(const Expr* expr, Context context) {
    if (!expr->Has(kNamesLocals)) return expr;
    if (expr->Is(ExprKind::kSymbol)) {
      if (!CanReplace(expr->symbol, context)) return expr;
      Local& local = locals_[expr->symbol->index];
      if (--local.unreplaced == 0) local.definition->parent->Remove(local.definition);
      return local.definition->value;
    }
    if (expr->Is(ExprKind::kAddressOf)) {
      return builder_.Rebuild(expr, {ReplaceIndices(expr->args[0], context)});
    }
    ++context.depth;
    context.takes_constant = expr->Is(ExprKind::kCall);
    ExprList args(expr->args.begin(), expr->args.end());
    bool changed = false;
    for (const Expr*& arg : args) {
      const Expr* replaced = Replace(arg, context);
      changed |= replaced != arg;
      arg = replaced;
      context.conditional |= expr->op == Op::kLogicalAnd || expr->op == Op::kLogicalOr;
    }
    return changed ? builder_.Rebuild(expr, args) : expr;
  }

  const Expr* ReplaceIndices(const Expr* reference, Context context) {
    if (!reference->IsAccess() || !reference->Has(kNamesLocals)) return reference;
    context.takes_constant = false;
    ExprList args = {ReplaceIndices(reference->args[0], context)};
    if (reference->Is(ExprKind::kIndex)) args.push_back(Replace(reference->args[1], context));
    return builder_.Rebuild(reference, args);
  }

  void Rewrite(const Step& step) {
    Stmt* stmt = step.stmt;
    use_ = step;
    previous_ = stmt->previous;
    if (stmt->value != nullptr) {
      // A call may move into a statement only if all else that the statement reads is settled.
      if (stmt->value->Has(kReadsLocal | kReadsGlobal | kEffects)) previous_ = nullptr;
      stmt->value = Replace(stmt->value, {});
    }
    if (stmt->Is(StmtKind::kAssign)) {
      previous_ = nullptr;
      stmt->target = ReplaceIndices(stmt->target, {});
      if (stmt->target->Is(ExprKind::kSymbol) && stmt->target->symbol->IsLocal()) {
        Local& local = locals_[stmt->target->symbol->index];
        local.unreplaced = local.reads;
      }
      if (Same(stmt->target, stmt->value) && !stmt->value->Has(kReadsGlobal)) {
        stmt->parent->Remove(stmt);
      }
    }
    if (!stmt->Is(StmtKind::kAssign) || stmt->value->Has(kEffects)) last_control_ = stmt->position;
  }

  Builder& builder_;
  Function& function_;
  const uint32_t global_;  // The entry of `locals_` that stands for memory at module scope.
  std::vector<Local> locals_;
  std::vector<Step> steps_;
  std::vector<Loop> loops_;
  std::vector<Write> writes_;
  std::vector<uint32_t> positions_;  // Of `writes_`, grouped by memory.

  bool may_hold_dead_stores_ = true;
  Step use_ = {};
  const Stmt* previous_ = nullptr;  // What stood just before the use.
  uint32_t last_control_ = 0;       // The last statement that may have changed who is running.
};

}  // namespace

void InlineValues(Builder& builder, Function& function) { Inliner(builder, function).Run(); }

}  // namespace spv2wgsl::wgsl
