// What the uniformity analysis accepts, and the shapes of the repairs. test/barriers runs them.
#include "gmock/gmock.h"
#include "wgsl/barriers/uniformity.h"
#include "wgsl/fixture.h"

namespace spv2wgsl::wgsl {
namespace {

using testing::HasSubstr;

class Barriers : public WgslTest {
 protected:
  void BeginMain() {
    Begin("main").stage = Stage::kCompute;
    function->workgroup_size = {b.U32(4), b.U32(1), b.U32(1)};
    id = Builtin("id", target::builtin::kLocalInvocationIndex);
    varying = Less(id, n);
  }
  const Expr* Builtin(std::string_view name, const target::BuiltinValue& builtin) {
    const Expr* parameter = Param(name);
    parameter->symbol->io = module.arena.New<target::IoAttributes>(&builtin);
    return parameter;
  }
  Stmt* Barrier() { return Do(b.Builtin(fn::kWorkgroupBarrier, nullptr, {})); }
  Stmt* BarrierIf(const Expr* value) { return If(Less(value, n), {Barrier()}); }
  Stmt* CountTo(const Expr* counter, const Expr* bound, Stmts body) {
    Stmt* loop = Loop(body, {Set(counter, Add(counter, 1))});
    loop->body.InsertBefore(loop->body.first, If(b.Not(Less(counter, bound)), {Break()}));
    return loop;
  }
  bool Accepts(Stmts body) {
    function->body = {};
    Body(body);
    return BarriersAreUniform(module);
  }
  std::string Repaired(Stmts body) {
    Body(body);
    MakeBarriersUniform(b);
    EXPECT_TRUE(BarriersAreUniform(module));
    return BodyText();
  }

  const Expr* const n = Global(SymbolKind::kUniform, "n");
  const Expr* const uniform = Less(n, b.I32(3));
  const Expr* id = nullptr;
  const Expr* varying = nullptr;
};

TEST_F(Barriers, KnowWhichInputsAreUniform) {
  BeginMain();
  EXPECT_TRUE(Accepts({BarrierIf(Builtin("group", target::builtin::kWorkgroupId))}));
  EXPECT_FALSE(Accepts({BarrierIf(id)}));
  EXPECT_TRUE(Accepts({BarrierIf(Global(SymbolKind::kReadOnlyStorage, "g"))}));
  for (const auto kind : {SymbolKind::kPrivate, SymbolKind::kWorkgroup, SymbolKind::kStorage}) {
    EXPECT_FALSE(Accepts({BarrierIf(Global(kind, "g"))}));
  }
  const Expr* data = Global(SymbolKind::kStorage, "data", types.Array(i32, 0));
  EXPECT_TRUE(Accepts({BarrierIf(b.Builtin(fn::kArrayLength, i32, {b.AddressOf(data)}))}));
  EXPECT_FALSE(Accepts({BarrierIf(b.Builtin(fn::kSubgroupAdd, i32, {n}))}));
}

TEST_F(Barriers, FollowValuesThroughVariables) {
  BeginMain();
  const Expr* x = Var("x");
  EXPECT_TRUE(Accepts({Set(x, id), Set(x, 0), BarrierIf(x), Set(x, id)}));
  EXPECT_FALSE(Accepts({If(varying, {Set(x, 1)}), BarrierIf(x)}));
  EXPECT_TRUE(Accepts({If(uniform, {Set(x, id)}, {BarrierIf(x)})}));
  EXPECT_TRUE(Accepts({If(uniform, {Set(x, id), Return()}), BarrierIf(x)}));
  EXPECT_FALSE(Accepts({Loop({BarrierIf(x), Set(x, id)}, {BreakIf(uniform)})}));
  EXPECT_FALSE(Accepts({Loop({Set(x, id), If(uniform, {Break()}), Set(x, 0)}), BarrierIf(x)}));
  EXPECT_FALSE(Accepts({Loop({Set(x, id), If(uniform, {Continue()}), Set(x, 0)},
                             {BarrierIf(x), BreakIf(uniform)})}));
  EXPECT_TRUE(Accepts({CountTo(x, id, {}), Set(x, 0), CountTo(x, n, {Barrier()})}));
  const Expr* pair = Var("pair", types.Vector(TypeKind::kI32, 2));
  EXPECT_FALSE(Accepts(
      {Set(b.Extract(pair, 0), id), Set(b.Extract(pair, 1), 0), BarrierIf(b.Extract(pair, 1))}));
}

TEST_F(Barriers, ReconvergeOnlyWhereNoJumpLeaves) {
  BeginMain();
  EXPECT_TRUE(Accepts({Loop({If(varying, {Break()})}), Barrier(), If(varying, {Return()})}));
  EXPECT_FALSE(Accepts({If(varying, {Return()}), Barrier()}));
  EXPECT_FALSE(Accepts({Loop({If(uniform, {Return()}), If(varying, {Break()})}), Barrier()}));
  EXPECT_FALSE(Accepts({Loop({Barrier(), If(varying, {Continue()})}, {BreakIf(uniform)})}));
  EXPECT_FALSE(Accepts({Loop({Barrier()}, {BreakIf(varying)})}));
}

TEST_F(Barriers, JudgeEachCallByItsOwnArguments) {
  Symbol* same = Begin("same", i32).symbol;
  Body({Return(Param("a"))});
  Symbol* copy = Begin("copy").symbol;
  const Expr* to = b.Dereference(Param("to", types.Pointer(i32)));
  Body({Set(to, Param("a"))});
  Symbol* wait = Begin("wait").symbol;
  Body({BarrierIf(Param("a"))});
  BeginMain();
  const Expr* x = Var("x");
  EXPECT_TRUE(Accepts({Use(b.Call(same, {id}, 0)), BarrierIf(b.Call(same, {n}, 0))}));
  EXPECT_FALSE(Accepts({BarrierIf(b.Call(same, {id}, 0))}));
  EXPECT_TRUE(Accepts({Do(b.Call(copy, {b.AddressOf(x), n}, kEffects)), BarrierIf(x)}));
  EXPECT_FALSE(Accepts({Do(b.Call(copy, {b.AddressOf(x), id}, kEffects)), BarrierIf(x)}));
  EXPECT_TRUE(Accepts({Do(b.Call(wait, {n}, kEffects))}));
  EXPECT_FALSE(Accepts({Do(b.Call(wait, {id}, kEffects))}));
  EXPECT_FALSE(Accepts({If(varying, {Do(b.Call(wait, {n}, kEffects))})}));
}

TEST_F(Barriers, ThatAreUniformStayAsTheyAre) {
  BeginMain();
  EXPECT_EQ(Repaired({If(uniform, {Barrier(), If(varying, {Return()}), Use(id)})}),
            "if n < 3 { workgroupBarrier(); if id < n { return; } use(id); }");
}

TEST_F(Barriers, LeaveADivergentIf) {
  BeginMain();
  EXPECT_EQ(Repaired({If(varying, {Use(id), If(uniform, {Barrier()}), Use(id)}, {Use(n)})}),
            "let taken = id < n; if !taken { use(n); } if taken { use(id); } "
            "if n < 3 { workgroupBarrier(); } if taken { use(id); }");
}

TEST_F(Barriers, NeedNoVoteInAShortCountedLoop) {
  BeginMain();
  const Expr* i = Var("i");
  EXPECT_EQ(Repaired({If(varying, {Return()}), Set(i, 0), CountTo(i, b.I32(4), {Use(i), Barrier()}),
                      If(uniform, {Return()}), Use(id)}),
            "var running = true; if id < n { running = false; } "
            "for (var i = 0; i < 4; i++) { if running { use(i); } workgroupBarrier(); } "
            "if running { if n < 3 { return; } use(id); }");
}

TEST_F(Barriers, NeedOneVoteBeforeAUniformLoop) {
  BeginMain();
  const Expr* i = Var("i");
  EXPECT_EQ(Repaired({If(varying, {Set(i, 0), CountTo(i, n, {Barrier()})})}),
            "let taken = id < n; var i = 0; "
            "if any_active(taken) { for (; i < n; i++) { workgroupBarrier(); } }");
}

TEST_F(Barriers, NeedAVoteInEachRoundOfADivergentLoop) {
  BeginMain();
  const Expr* i = Var("i");
  EXPECT_EQ(Repaired({Set(i, 0), CountTo(i, id, {Barrier()})}),
            "var i = 0; var looping = true; loop { if looping { if i >= id { looping = false; } } "
            "if !any_active(looping) { break; } workgroupBarrier(); "
            "continuing { if looping { i++; } } }");
}

TEST_F(Barriers, DoNotLetIdleInvocationsOverwriteWhatTheyWillRead) {
  BeginMain();
  const Expr* x = Var("x");
  EXPECT_THAT(Repaired({If(varying, {Set(x, 1), BarrierIf(x)}), Use(x)}),
              HasSubstr("if taken { x = 1; }"));
}

TEST_F(Barriers, InACalleeGetTheCallersFlag) {
  Symbol* wait = Begin("wait", i32).symbol;
  Body({Barrier(), Use(n), Return(n)});
  BeginMain();
  const Expr* g = Global(SymbolKind::kPrivate, "g");
  Body({If(varying, {Set(g, b.Binary(Op::kAdd, g, b.Call(wait, {}, kEffects)))}),
        Do(b.Call(wait, {}, kEffects))});
  MakeBarriersUniform(b);
  const std::string text = OneLine(Text());
  EXPECT_THAT(text, HasSubstr("fn wait(is_active: bool) -> i32 { workgroupBarrier(); "
                              "if is_active { use(n); return n; } return 0; }"));
  EXPECT_THAT(text, HasSubstr("if taken { t1 = g; } let t2 = wait(taken); "
                              "if taken { g = t1 + t2; } wait(true);"));
}

TEST_F(Barriers, StayValidWhenNestingExhaustsTheAnalysis) {
  BeginMain();
  Stmt* nest = If(uniform, {});
  const Expr* last = nullptr;
  for (int i = 0; i < 300; ++i) nest->body.Append(Set(last = Var("x"), id));
  for (int i = 0; i < 150; ++i) nest = If(uniform, {nest});
  Body({Loop({BarrierIf(last), nest}, {BreakIf(uniform)})});
  EXPECT_FALSE(BarriersAreUniform(module));
  MakeBarriersUniform(b);
  EXPECT_THAT(BodyText(), HasSubstr("let taken = x < n; workgroupBarrier();"));
}

}  // namespace
}  // namespace spv2wgsl::wgsl
