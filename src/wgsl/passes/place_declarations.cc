// Declares the locals, which until now were only assigned and read.
//
//   if c { x = 1; } f(x); t = g(); h(t, t);    ->    var x: i32; if c { x = 1; } f(x);
//                                                    let t = g(); h(t, t);
//
// A local's scope is the innermost block that holds all its mentions, and it is declared before the
// first statement there that mentions it. Two rules move it further out: a variable that may carry
// a value between iterations leaves every loop, and what `continuing` reads goes before any
// `continue`.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "wgsl/passes/passes.h"

namespace spv2wgsl::wgsl {
namespace {

bool HoldsIntegers(const Type* type) {
  return type->IsInteger() || (type->Is(TypeKind::kArray) && HoldsIntegers(type->element));
}

// How far from a loop its counter's first and last assignments are looked for.
constexpr int kMaxDistance = 6;

bool Mentions(const Expr* expr, const Symbol* symbol) {
  bool found = false;
  if (expr != nullptr) ForEachSymbol(expr, [&](const Symbol* each) { found |= each == symbol; });
  return found;
}

// The assignment of a whole local that `accept` likes, at or shortly before `stmt`, if it may move
// past the statements in between.
template <typename Accept>
Stmt* FindMovable(Stmt* stmt, const Accept& accept) {
  const auto assigns = [](const Stmt* each) {
    return each->target != nullptr && each->target->Is(ExprKind::kSymbol) &&
           each->target->symbol->IsLocal();
  };
  const Stmt* last = stmt;
  for (int i = 0; i < kMaxDistance && stmt != nullptr && assigns(stmt);
       ++i, stmt = stmt->previous) {
    if (stmt->value == nullptr || !accept(stmt)) continue;
    for (const Stmt* passed = stmt; passed != last;) {
      passed = passed->next;
      if (stmt->value->Has(kEffects | kReadsGlobal) || passed->target == stmt->target ||
          (passed->value != nullptr && passed->value->Has(kEffects)) ||
          Mentions(passed->value, stmt->target->symbol) ||
          Mentions(stmt->value, passed->target->symbol)) {
        return nullptr;
      }
    }
    return stmt;
  }
  return nullptr;
}

// Turns `if c { x = a; } else { x = b; }` into `x = select(b, a, c)` where a and b cost nothing.
void FoldSelection(Builder& builder, Stmt* stmt) {
  const auto is_simple = [](const Block& arm) {
    const Stmt* only = arm.first;
    return only != nullptr && only == arm.last && only->Is(StmtKind::kAssign) &&
           only->target->Is(ExprKind::kSymbol) &&
           (only->target->type->IsScalar() || only->target->type->Is(TypeKind::kVector)) &&
           only->value->depth <= 1 && !only->value->Is(ExprKind::kCall) &&
           !only->value->Is(ExprKind::kBuiltin) && !only->value->Has(kReadsGlobal);
  };
  if (!is_simple(stmt->body) || !is_simple(stmt->other) ||
      stmt->body.first->target != stmt->other.first->target || stmt->value->Has(kEffects) ||
      stmt->value->IsConstant()) {
    return;
  }
  stmt->kind = StmtKind::kAssign;
  stmt->target = stmt->body.first->target;
  stmt->value = builder.Select(stmt->other.first->value, stmt->body.first->value, stmt->value);
  stmt->body = stmt->other = {};
}

class Placer {
 public:
  Placer(Builder& builder, Function& function)
      : builder_(builder), function_(function), locals_(function.locals.size()) {}

  void Run() {
    scopes_.push_back({&function_.body});
    Survey(function_.body, 0);
    for (Symbol* symbol : function_.locals) {
      if (symbol->IsLocal() && locals_[symbol->index].anchor != nullptr) Declare(symbol);
    }
    for (const Loop& loop : loops_) Reshape(loop);
  }

 private:
  struct Scope {
    Block* block = nullptr;
    Stmt* owner = nullptr;  // The statement of `parent` that holds it.
    uint32_t parent = 0;
    uint32_t loop = 0;            // The body of the innermost loop that holds it, or 0.
    uint32_t outermost_loop = 0;  // Likewise.
    uint32_t first_continue = UINT32_MAX;
    bool open = true;
  };
  struct Local {
    uint32_t scope = 0;
    Stmt* anchor = nullptr;  // The first statement of `scope` that mentions it.
    uint32_t writes = 0;
    uint32_t last_mention = 0;
    bool starts_with_store = false;  // `anchor` assigns all of it, without reading it.
    bool read_by_continuing = false;
    bool is_known_early = false;
  };
  struct Loop {
    Stmt* stmt;
    uint32_t body;  // Its scope.
    uint32_t end;
  };

  void Mention(const Symbol* symbol, Stmt* stmt, uint32_t scope, bool is_store) {
    Local& local = locals_[symbol->index];
    local.last_mention = stmt->position;
    if (local.anchor == nullptr) {
      local.scope = scope;
      local.anchor = stmt;
      local.starts_with_store = is_store;
      return;
    }
    // Nothing can be declared between the clauses of a switch.
    while (!scopes_[local.scope].open || local.anchor->Is(StmtKind::kCase)) {
      local.anchor = scopes_[local.scope].owner;
      local.scope = scopes_[local.scope].parent;
      local.starts_with_store = false;
      local.read_by_continuing = false;
    }
    for (const uint32_t body : continuing_) local.read_by_continuing |= body == local.scope;
  }

  void MentionAll(const Expr* expr, Stmt* stmt, uint32_t scope) {
    if (!expr->Has(kNamesLocals)) return;
    if (expr->Is(ExprKind::kSymbol)) Mention(expr->symbol, stmt, scope, false);
    if (expr->Is(ExprKind::kAddressOf)) NoteWrite(expr);
    for (const Expr* arg : expr->args) MentionAll(arg, stmt, scope);
  }

  void NoteWrite(const Expr* reference) {
    const Symbol* root = RootOf(reference);
    if (root != nullptr && root->IsLocal()) ++locals_[root->index].writes;
  }

  uint32_t Open(Block& block, Stmt* owner, uint32_t parent) {
    scopes_.push_back(
        {&block, owner, parent, scopes_[parent].loop, scopes_[parent].outermost_loop});
    return static_cast<uint32_t>(scopes_.size() - 1);
  }

  void SurveyNested(Block& block, Stmt* owner, uint32_t parent) {
    if (block.empty()) return;
    const uint32_t scope = Open(block, owner, parent);
    Survey(block, scope);
    scopes_[scope].open = false;
  }

  void SurveyLoop(Stmt* loop, uint32_t parent) {
    const uint32_t body = Open(loop->body, loop, parent);
    scopes_[body].loop = body;
    if (scopes_[body].outermost_loop == 0) scopes_[body].outermost_loop = body;
    Survey(loop->body, body);
    continuing_.push_back(body);
    SurveyNested(loop->other, loop, body);
    continuing_.pop_back();
    scopes_[body].open = false;
    loops_.push_back({loop, body, position_});
  }

  void Survey(Block& block, uint32_t scope) {
    for (Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
      stmt->position = position_++;
      // The last `else if` of a chain stays like the others.
      const bool is_else_if =
          block.first == block.last && scope != 0 && &block == &scopes_[scope].owner->other;
      if (stmt->Is(StmtKind::kIf) && !is_else_if) FoldSelection(builder_, stmt);
      if (stmt->value != nullptr) MentionAll(stmt->value, stmt, scope);
      if (stmt->Is(StmtKind::kAssign)) {
        NoteWrite(stmt->target);
        if (stmt->target->Is(ExprKind::kSymbol) && stmt->target->symbol->IsLocal()) {
          Mention(stmt->target->symbol, stmt, scope, true);
        } else {
          MentionAll(stmt->target, stmt, scope);
        }
      } else if (stmt->Is(StmtKind::kLoop)) {
        SurveyLoop(stmt, scope);
      } else if (stmt->Is(StmtKind::kContinue)) {
        Scope& body = scopes_[scopes_[scope].loop];
        body.first_continue = std::min(body.first_continue, stmt->position);
      } else {
        if (stmt->Is(StmtKind::kIf) && stmt->body.empty()) {
          stmt->body.SpliceBefore(nullptr, stmt->other);
          stmt->value = builder_.Not(stmt->value);
        }
        SurveyNested(stmt->body, stmt, scope);
        SurveyNested(stmt->other, stmt, scope);
      }
    }
  }

  // naga evaluates an expression early even through a `let`.
  bool IsKnownEarly(const Expr* expr) const {
    if (expr->IsConstant()) return true;
    if (!expr->Has(kNamesLocals) || expr->Is(ExprKind::kCall)) return false;
    if (expr->Is(ExprKind::kSymbol)) return locals_[expr->symbol->index].is_known_early;
    return std::ranges::all_of(expr->args, [&](const Expr* arg) { return IsKnownEarly(arg); });
  }

  // With such a value it finds a zero divisor, a long shift or an index out of range. And naga 30
  // cannot compile a module with overrides that takes a part of one.
  bool TroublesNaga(const Type* type) const {
    if (HoldsIntegers(type)) return true;
    return !type->IsScalar() && !type->Is(TypeKind::kBuiltinResult) &&
           builder_.module().has_overrides;
  }

  void Declare(Symbol* symbol) {
    Local& local = locals_[symbol->index];
    const Scope& scope = scopes_[local.scope];
    Stmt* before = local.anchor;
    if (local.read_by_continuing && scope.first_continue < before->position) {
      before = scope.block->first;
    } else if (local.starts_with_store) {
      const bool is_known = local.writes == 1 && IsKnownEarly(before->value);
      const bool stays_let = local.writes == 1 && !(is_known && TroublesNaga(symbol->type));
      before->kind = stays_let ? StmtKind::kLet : StmtKind::kVar;
      local.is_known_early = is_known && stays_let;
      return;
    }
    if (symbol->kind == SymbolKind::kVariable && scope.outermost_loop != 0) {
      before = scopes_[scope.outermost_loop].owner;
      local.scope = scopes_[scope.outermost_loop].parent;
    }
    builder_.set_origin(local.anchor->origin);
    Stmt* declaration = builder_.Statement(StmtKind::kVar);
    declaration->target = symbol->reference;
    before->parent->InsertBefore(before, declaration);
  }

  // Whether `stmt` can stand in the head of a `for`, outside the scope `body`.
  bool IsUpdate(const Stmt* stmt, uint32_t body) const {
    if (stmt == nullptr || !stmt->Is(StmtKind::kAssign)) return false;
    bool visible = true;
    const auto check = [&](const Symbol* symbol) {
      visible &= !symbol->IsLocal() || locals_[symbol->index].scope < body;
    };
    ForEachSymbol(stmt->target, check);
    ForEachSymbol(stmt->value, check);
    return visible;
  }

  void Reshape(const Loop& loop) {
    Stmt* stmt = loop.stmt;
    Stmt* test = stmt->body.first;
    if (test == nullptr || !test->Is(StmtKind::kIf) || !test->other.empty() || test->body.empty() ||
        !test->body.first->Is(StmtKind::kBreak)) {
      return;
    }
    if (!stmt->other.empty()) {
      if (stmt->other.first != stmt->other.last || !IsUpdate(stmt->other.first, loop.body)) return;
    } else if (scopes_[loop.body].first_continue == UINT32_MAX) {
      const auto steps = [&](const Stmt* each) {
        return IsUpdate(each, loop.body) && Mentions(test->value, each->target->symbol) &&
               Mentions(each->value, each->target->symbol);
      };
      if (Stmt* update = FindMovable(stmt->body.last, steps)) {
        stmt->body.Remove(update);
        stmt->other.Append(update);
      }
    }
    stmt->kind = StmtKind::kFor;
    stmt->value = builder_.Not(test->value);
    stmt->body.Remove(test);

    if (stmt->other.empty()) return;
    Stmt* init = FindMovable(stmt->previous, [&](const Stmt* each) {
      return each->target == stmt->other.first->target;
    });
    if (init == nullptr) return;
    if (init->Is(StmtKind::kAssign) ||
        (init->Is(StmtKind::kVar) &&
         locals_[init->target->symbol->index].last_mention < loop.end)) {
      stmt->parent->Remove(init);
      stmt->init = init;
    }
  }

  Builder& builder_;
  Function& function_;
  std::vector<Local> locals_;
  std::vector<Scope> scopes_;
  std::vector<Loop> loops_;
  std::vector<uint32_t> continuing_;  // The bodies of the loops whose continuing block is open.
  uint32_t position_ = 0;
};

}  // namespace

void PlaceDeclarations(Builder& builder, Function& function) { Placer(builder, function).Run(); }

}  // namespace spv2wgsl::wgsl
