// Builds a module by hand, and prints its parts on one line each.
#ifndef SPV2WGSL_TEST_WGSL_FIXTURE_H_
#define SPV2WGSL_TEST_WGSL_FIXTURE_H_

#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "wgsl/builder.h"
#include "wgsl/expression_writer.h"
#include "wgsl/passes/passes.h"
#include "wgsl/writer.h"

namespace spv2wgsl::wgsl {

class WgslTest : public testing::Test {
 protected:
  using Stmts = std::initializer_list<Stmt*>;
  static constexpr size_t kMaxBytes = size_t{1} << 24;

  // Locals belong to the function that was begun last.
  Function& Begin(std::string_view name, const Type* result = nullptr) {
    function = &b.NewFunction(name, result);
    function->symbol->used = true;
    module.order.push_back(function);
    return *function;
  }
  const Expr* Local(SymbolKind kind, std::string_view name, const Type* type) {
    if (function == nullptr) Begin("f");
    return b.Local(*function, kind, name, type != nullptr ? type : i32)->reference;
  }
  const Expr* Value(const Type* type = nullptr) { return Local(SymbolKind::kValue, "", type); }
  const Expr* Var(std::string_view name, const Type* type = nullptr) {
    return Local(SymbolKind::kVariable, name, type);
  }
  const Expr* Param(std::string_view name, const Type* type = nullptr) {
    return Local(SymbolKind::kParameter, name, type);
  }
  const Expr* Global(SymbolKind kind, std::string_view name, const Type* type = nullptr) {
    return b.Global(kind, name, "", type != nullptr ? type : i32)->reference;
  }
  // A call of a function that is not defined.
  const Expr* Call(std::string_view name, const Type* result, Args args, uint8_t traits) {
    auto* symbol = module.arena.New<Symbol>();
    symbol->kind = SymbolKind::kFunction;
    symbol->name = name;
    symbol->type = result;
    return b.Call(symbol, args, traits);
  }
  const Expr* Add(const Expr* left, int right) { return b.Binary(Op::kAdd, left, b.I32(right)); }
  const Expr* Less(const Expr* left, const Expr* right) { return b.Binary(Op::kLess, left, right); }

  Stmt* Set(const Expr* target, const Expr* value) { return b.Assign(target, value); }
  Stmt* Set(const Expr* target, int value) { return b.Assign(target, b.I32(value)); }
  Stmt* Do(const Expr* call) { return b.Statement(StmtKind::kEvaluate, call); }
  // Reads `value`, and writes memory at module scope.
  Stmt* Use(const Expr* value) { return Do(Call("use", nullptr, {value}, kEffects)); }
  Stmt* Break() { return b.Statement(StmtKind::kBreak); }
  Stmt* BreakIf(const Expr* condition) { return b.Statement(StmtKind::kBreakIf, condition); }
  Stmt* Continue() { return b.Statement(StmtKind::kContinue); }
  Stmt* Return(const Expr* value = nullptr) { return b.Statement(StmtKind::kReturn, value); }
  Stmt* If(const Expr* condition, Stmts body, Stmts other = {}) {
    return Compound(StmtKind::kIf, condition, body, other);
  }
  Stmt* Loop(Stmts body, Stmts continuing = {}) {
    return Compound(StmtKind::kLoop, nullptr, body, continuing);
  }
  Stmt* Switch(const Expr* selector, Stmts clauses) {
    return Compound(StmtKind::kSwitch, selector, clauses, {});
  }
  // A null selector is `default`.
  Stmt* Case(const Expr* selector, Stmts body) {
    Stmt* clause = Compound(StmtKind::kCase, nullptr, body, {});
    clause->selectors = module.arena.Copy<const Expr*>({&selector, 1});
    return clause;
  }
  void Body(Stmts body) {
    for (Stmt* stmt : body) function->body.Append(stmt);
  }

  static std::string Text(const Expr* expr) {
    Output out(kMaxBytes);
    ExpressionWriter(out).Write(expr);
    return std::string(out.Range(0, out.size()));
  }
  // Places the declarations and writes the module.
  std::string Text() {
    for (Function* each : module.order) PlaceDeclarations(b, *each);
    return Writer(module, kMaxBytes).Write().value_or("too long");
  }
  static std::string OneLine(std::string_view text) {
    std::string line = absl::StrReplaceAll(std::string(text), {{"\n", " "}});
    absl::RemoveExtraAsciiWhitespace(&line);
    return line;
  }
  // The statements of the last function.
  std::string BodyText() {
    const std::string text = Text();
    const size_t begin = text.find('{', text.rfind("fn ")) + 1;
    return OneLine(text.substr(begin, text.rfind('}') - begin));
  }

  Types types;
  Module module{types};
  Builder b{module};
  const Type* const boolean = types.Bool();
  const Type* const i32 = types.I32();
  const Type* const u32 = types.U32();
  const Type* const f32 = types.F32();
  Function* function = nullptr;

 private:
  Stmt* Compound(StmtKind kind, const Expr* value, Stmts body, Stmts other) {
    Stmt* stmt = b.Statement(kind, value);
    for (Stmt* nested : body) stmt->body.Append(nested);
    for (Stmt* nested : other) stmt->other.Append(nested);
    return stmt;
  }
};

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_TEST_WGSL_FIXTURE_H_
