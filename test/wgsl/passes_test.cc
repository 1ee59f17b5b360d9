// The passes that move values, place declarations and flatten branches.
#include <algorithm>

#include "gmock/gmock.h"
#include "wgsl/fixture.h"

namespace spv2wgsl::wgsl {
namespace {

using testing::EndsWith;

class Passes : public WgslTest {
 protected:
  std::string Inlined(Stmts body) {
    Body(body);
    InlineValues(b, *function);
    return BodyText();
  }
  std::string Placed(Stmts body) {
    Body(body);
    return BodyText();
  }
  const Expr* Next() { return Call("next", i32, {}, kEffects | kReadsGlobal); }

  const Expr* const g = Global(SymbolKind::kPrivate, "g");
  const Expr* const n = Param("n");
  const Expr* const p = Param("p", boolean);
  const Expr* const s = Value();
  const Expr* const t = Value();
  const Expr* const x = Var("x");
};
using Inlining = Passes;
using Placing = Passes;

TEST_F(Placing, KeepsTheOriginOfEachStatement) {
  b.set_origin(Origin(7));
  Stmt* first = Set(x, Next());
  b.set_origin(Origin(8));
  Stmt* second = Use(x);
  b.set_origin(Origin(6));
  Stmt* branch = If(p, {first});
  b.set_origin(nullptr);
  EXPECT_EQ(Inlined({branch, second}), "var x: i32; if p { x = next(); } use(x);");
  EXPECT_EQ(function->body.first->origin, Origin(6));
  EXPECT_EQ(first->origin, Origin(7));
  EXPECT_EQ(second->origin, Origin(8));
}

TEST_F(Inlining, MovesValuesToTheirUses) {
  EXPECT_EQ(Inlined({Set(s, g), Set(t, Add(s, 2)), Set(g, t)}), "g += 2;");
}

TEST_F(Inlining, RepeatsANameButNotWork) {
  EXPECT_EQ(Inlined({Set(s, n), Set(t, b.Binary(Op::kMultiply, s, s)), Use(t), Use(t)}),
            "let t1 = n * n; use(t1); use(t1);");
}

TEST_F(Inlining, ReadsSharedMemoryOnce) {
  const Expr* shared = Global(SymbolKind::kWorkgroup, "w");
  EXPECT_EQ(Inlined({Set(s, shared), Use(b.Binary(Op::kMultiply, s, s))}),
            "let t1 = w; use(t1 * t1);");
}

TEST_F(Inlining, DropsDeadValuesButNotTheirEffects) {
  EXPECT_EQ(Inlined({Set(s, Next()), Set(t, Add(s, 1)), If(p, {Set(x, t)})}), "next();");
}

TEST_F(Inlining, StopsAtAStore) {
  EXPECT_EQ(Inlined({Set(s, g), Set(g, 1), Use(s)}), "let t1 = g; g = 1; use(t1);");
}

TEST_F(Inlining, StopsAtACallThatGetsAPointer) {
  EXPECT_EQ(Inlined({Set(x, n), Set(s, x), Use(b.AddressOf(x)), Use(s)}),
            "var x = n; let t1 = x; use(&x); use(t1);");
}

TEST_F(Inlining, StopsAtAStoreLaterInTheLoop) {
  EXPECT_EQ(Inlined({Set(s, g), Loop({Set(x, s), Set(g, x)}, {BreakIf(p)})}),
            "let t1 = g; loop { let x = t1; g = x; continuing { break if p; } }");
}

TEST_F(Inlining, LeavesALoopIfNoStorePrecedesItsExit) {
  EXPECT_EQ(Inlined({Loop({Set(s, g), If(p, {Break()}), Set(g, 1)}), Use(s)}),
            "while !p { g = 1; } use(g);");
}

TEST_F(Inlining, StaysInALoopIfAStorePrecedesItsExit) {
  EXPECT_EQ(Inlined({Loop({Set(s, g), Set(g, 1), If(p, {Break()})}), Use(s)}),
            "var t1: i32; loop { t1 = g; g = 1; if p { break; } } use(t1);");
}

TEST_F(Inlining, KeepsASwap) {
  const Expr* y = Var("y");
  EXPECT_EQ(Inlined({Set(s, x), Set(t, y), Set(x, t), Set(y, s), Use(x), Use(y)}),
            "var x: i32; let t1 = x; var y: i32; x = y; y = t1; use(x); use(y);");
}

TEST_F(Inlining, KeepsCallsInOrder) {
  EXPECT_EQ(Inlined({Set(s, Next()), Set(t, Next()), Return(b.Binary(Op::kSubtract, t, s))}),
            "let t1 = next(); return next() - t1;");
}

TEST_F(Inlining, KeepsACallOutOfASkippedOperand) {
  EXPECT_EQ(Inlined({Set(s, Next()), Return(b.And(p, Less(s, n)))}),
            "let t1 = next(); return p && t1 < n;");
}

TEST_F(Inlining, KeepsAConvergentValueBeforeABranch) {
  EXPECT_EQ(Inlined({Set(s, b.Builtin(fn::kSubgroupAdd, i32, {n})), If(p, {Return()}), Use(s)}),
            "let t1 = subgroupAdd(n); if p { return; } use(t1);");
}

TEST_F(Inlining, MakesNoConstantExpression) {
  EXPECT_EQ(Inlined({Set(s, 0), Use(b.Binary(Op::kDivide, n, s))}), "var t1 = 0; use(n / t1);");
}

TEST_F(Inlining, KeepsTheResultOfABuiltinInItsScope) {
  const Expr* parts = Value(types.BuiltinResult({"fract", f32}, {"exp", i32}));
  const Expr* fraction = Value(f32);
  EXPECT_EQ(Inlined({Loop({Set(parts, b.Builtin(fn::kFrexp, parts->type, {Param("v", f32)})),
                           Set(fraction, b.Extract(parts, 0)), Set(s, b.Extract(parts, 1)),
                           Use(fraction), If(p, {Break()})}),
                     Use(s)}),
            "var t1: i32; loop { let t2 = frexp(v); let t3 = t2.fract; t1 = t2.exp; use(t3); "
            "if p { break; } } use(t1);");
}

TEST_F(Inlining, BoundsTheDepthOfExpressions) {
  const Expr* last = n;
  for (int i = 0; i < 1000; ++i) {
    const Expr* next = Value();
    Body({Set(next, Add(last, 1))});
    last = next;
  }
  Body({Use(last)});
  InlineValues(b, *function);
  for (const Stmt* stmt = function->body.first; stmt != nullptr; stmt = stmt->next) {
    EXPECT_LE(stmt->value->depth, 20);
  }
}

TEST_F(Placing, ChoosesTheInnermostScope) {
  EXPECT_EQ(Placed({If(p, {Set(s, n), Use(s), Set(x, 1)}, {Set(x, 2)}), Use(x)}),
            "var x: i32; if p { let t1 = n; use(t1); x = 1; } else { x = 2; } use(x);");
}

TEST_F(Placing, DeclaresNothingBetweenClauses) {
  EXPECT_EQ(Placed({Switch(n, {Case(b.I32(1), {Set(x, 1)}), Case(nullptr, {Use(x)})})}),
            "var x: i32; switch n { case 1: { x = 1; } default: { use(x); } }");
}

TEST_F(Placing, TakesACarriedVariableOutOfEveryLoop) {
  EXPECT_EQ(Placed({Loop({Loop({Use(x), Set(x, n)}, {BreakIf(p)})}, {BreakIf(p)})}),
            "var x: i32; loop { loop { use(x); x = n; continuing { break if p; } } "
            "continuing { break if p; } }");
}

TEST_F(Placing, LetsNoContinueSkipWhatContinuingReads) {
  EXPECT_EQ(Placed({Loop({If(p, {Continue()}), Set(x, n)}, {Use(x), BreakIf(p)})}),
            "var x: i32; loop { if p { continue; } x = n; continuing { use(x); break if p; } }");
}

TEST_F(Placing, MakesAForLoop) {
  EXPECT_EQ(
      Placed({Set(x, 0), Loop({If(b.Not(Less(x, n)), {Break()}), Use(x)}, {Set(x, Add(x, 1))})}),
      "for (var x = 0; x < n; x++) { use(x); }");
}

TEST_F(Placing, KeepsACounterThatOutlivesItsLoopOutside) {
  EXPECT_EQ(
      Placed({Set(x, 0), Loop({If(b.Not(Less(x, n)), {Break()})}, {Set(x, Add(x, 1))}), Use(x)}),
      "var x = 0; for (; x < n; x++) {} use(x);");
}

TEST_F(Placing, LeavesAnUpdateThatAContinueSkips) {
  EXPECT_EQ(Placed({Set(x, 0), Loop({If(b.Not(Less(x, n)), {Break()}), If(p, {Continue()}),
                                     Set(x, Add(x, 1))})}),
            "var x = 0; while x < n { if p { continue; } x++; }");
}

TEST_F(Placing, LeavesAnUpdateThatReadsTheBody) {
  EXPECT_EQ(Placed({Loop({If(p, {Break()}), Set(s, Next())}, {Set(g, s)})}),
            "loop { if p { break; } let t1 = next(); continuing { g = t1; } }");
}

using Branches = Passes;

TEST_F(Branches, TakeTheirPlainestForm) {
  AppendIf(b, function->body, If(p, {}, {}));
  AppendIf(b, function->body, If(p, {}, {Use(n)}));
  AppendIf(b, function->body, If(p, {Use(g)}, {Return()}));
  EXPECT_EQ(BodyText(), "if !p { use(n); } if !p { return; } use(g);");
}

TEST_F(Branches, ReachTheEndUnlessEveryPathJumps) {
  Body({If(p, {Return()}, {Switch(n, {Case(nullptr, {Return()})})})});
  EXPECT_FALSE(MayReachEnd(function->body));
  Body({Switch(n, {Case(nullptr, {If(p, {Break()}), Return()})})});
  EXPECT_TRUE(MayReachEnd(function->body));
}

class Flattening : public WgslTest {
 protected:
  static int Depth(const Block& block) {
    int depth = 0;
    for (const Stmt* stmt = block.first; stmt != nullptr; stmt = stmt->next) {
      depth = std::max({depth, 1 + Depth(stmt->body), 1 + Depth(stmt->other)});
    }
    return depth;
  }

  int Evaluate(const Expr* expr) {
    if (expr->Is(ExprKind::kSymbol)) return values[expr->symbol];
    if (expr->Is(ExprKind::kUnary)) return Evaluate(expr->args[0]) == 0 ? 1 : 0;
    if (expr->op == Op::kLess) return Evaluate(expr->args[0]) < Evaluate(expr->args[1]) ? 1 : 0;
    return static_cast<int>(expr->bits);
  }

  // The value that `block` returns, or -1.
  int Execute(const Block& block) {
    int result = -1;
    for (const Stmt* stmt = block.first; stmt != nullptr && result < 0; stmt = stmt->next) {
      const int value = Evaluate(stmt->value);
      if (stmt->Is(StmtKind::kAssign)) values[stmt->target->symbol] = value;
      if (stmt->Is(StmtKind::kIf)) result = Execute(value != 0 ? stmt->body : stmt->other);
      if (stmt->Is(StmtKind::kReturn)) result = value;
    }
    return result;
  }

  absl::flat_hash_map<const Symbol*, int> values;
};

TEST_F(Flattening, KeepsTheMeaningOfALongChain) {
  constexpr int kArms = 150;
  Begin("f", i32);
  const Expr* n = Param("n");
  Stmt* chain = Return(b.I32(kArms));
  for (int i = kArms; i-- > 0;) chain = If(Less(n, b.I32(i + 1)), {Return(b.I32(i))}, {chain});
  Body({chain});
  ASSERT_TRUE(FlattenNesting(b, *function));
  EXPECT_LE(Depth(function->body), 61);
  for (int i = kArms; i >= 0; --i) {
    values[n->symbol] = i;
    EXPECT_EQ(Execute(function->body), i);
  }
  EXPECT_THAT(BodyText(), EndsWith("} return 0;"));
}

TEST_F(Flattening, LeavesShallowBranches) {
  const Expr* p = Param("p", boolean);
  Body({If(p, {If(p, {Return()})})});
  ASSERT_TRUE(FlattenNesting(b, *function));
  EXPECT_EQ(BodyText(), "if p { if p { return; } }");
}

TEST_F(Flattening, RefusesDeepLoops) {
  Begin("f");
  Stmt* nest = Break();
  for (int i = 0; i < 70; ++i) nest = Loop({nest, Break()});
  Body({nest});
  EXPECT_FALSE(FlattenNesting(b, *function));
}

}  // namespace
}  // namespace spv2wgsl::wgsl
