#include "cfg/graph.h"

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "cfg/dump.h"
#include "cfg/structured_traverser.h"
#include "support/loaded.h"
#include "support/sketch.h"

namespace spv2wgsl::cfg {
namespace {

using testing::HasSubstr;

std::string Order(const std::string& sketch) {
  const auto program = test::LoadOnly(test::Sketch(sketch));
  const spirv::Function& function = program->module->functions()[0];
  const auto successors = Successors::Read(*program->module, function);
  std::vector<std::string> names;
  for (const uint32_t block : StructuredTraverser(*successors).Order()) {
    names.emplace_back(program->module->Name(function.blocks[block].id));
  }
  return absl::StrJoin(names, " ");
}

TEST(StructuredTraverser, PutsTheTrueArmFirstAndTheMergeLast) {
  EXPECT_EQ(Order("a merge m > t f; m; f > m; t > m"), "a t f m");
}

TEST(StructuredTraverser, PutsTheContinueTargetAfterTheBody) {
  EXPECT_EQ(Order("e > h; h loop m c > b; m; c > h; b > c x; x > m"), "e h b x c m");
}

TEST(StructuredTraverser, KeepsUnreachableMergesAndContinueTargetsOnly) {
  EXPECT_EQ(Order("e > h; dead > m; h loop m c > b; b; c > h; m"), "e h b c m");
}

TEST(StructuredTraverser, PutsTheDefaultLast) {
  EXPECT_EQ(Order("s merge m switch d a a b; d > m; b > m; a > m; m"), "s a b d m");
}

TEST(StructuredTraverser, KeepsChainsOfFallthroughsTogether) {
  EXPECT_EQ(Order("s merge m switch d a b c; a > d; d > b; b > m; c > m; m"), "s a d b c m");
  EXPECT_EQ(Order("s merge m switch d a b c; a > m; d > b; b > m; c > m; m"), "s a c d b m");
  EXPECT_EQ(Order("s merge m switch d a b; a > d x; x > m; d > m; b > m; m"), "s a x d b m");
}

TEST(StructuredTraverser, DoesNotRecurse) {
  std::string sketch;
  for (int i = 0; i < 20000; ++i) absl::StrAppend(&sketch, "b", i, " > b", i + 1, ";");
  EXPECT_THAT(Order(sketch + "b20000"), testing::EndsWith("b19999 b20000"));
}

struct Analyzed {
  explicit Analyzed(const std::string& sketch)
      : program(test::LoadOnly(test::Sketch(sketch))),
        graph(Analyze(*program->module, program->module->functions()[0])) {}

  template <typename Dump>
  std::string With(Dump dump) const {
    return graph.ok() ? dump(*program->module, {&*graph, 1}) : graph.status().ToString();
  }

  std::unique_ptr<api::Program> program;
  absl::StatusOr<Graph> graph;
};

TEST(Constructs, NestAsIntervals) {
  const Analyzed loop("e > h; h loop m c > i; i merge j > t j; t > j; j > c; c > h m; m");
  EXPECT_EQ(loop.With(DumpText), R"(function %main
  0: %e -> %h forward
  loop [1, 5)
    1: %h -> %i forward
    if [2, 4)
      2: %i -> %t forward, %j if-break
         arms: true [3, 4), false [4, 4)
      3: %t -> %j if-break
    4: %j -> %c loop-continue
  continue [5, 6)
    5: %c -> %h back, %m loop-break
       arms: true [6, 6), false [6, 6)
  6: %m OpReturn
)");
  EXPECT_EQ(loop.graph->depth, 2U);
}

TEST(Constructs, ASingleBlockLoopHasAnEmptyLoopConstruct) {
  const Analyzed loop("e > h; h loop m h > h m; m");
  ASSERT_TRUE(loop.graph.ok());
  const auto& constructs = loop.graph->constructs;
  ASSERT_EQ(constructs.size(), 3U);
  EXPECT_EQ(constructs[1].kind, ConstructKind::kLoop);
  EXPECT_EQ(constructs[1].begin, constructs[1].end);
  EXPECT_EQ(constructs[loop.graph->nodes[1].construct].kind, ConstructKind::kContinue);
}

TEST(Edges, InASwitchInALoop) {
  const Analyzed analyzed(
      "e > h; h loop m c > s; s merge j switch j a b d; a > b j; b > m; d > c; j > c; c > h; m");
  EXPECT_THAT(analyzed.With(DumpText), HasSubstr(R"(
      2: %s -> %j switch-break, %a forward, %b forward, %d forward
         cases: [3, 4) into [4, 5), [5, 6), [6, 6)
      3: %a -> %b fallthrough, %j switch-break
         arms: false [4, 4), true [4, 4)
      4: %b -> %m loop-break
      5: %d -> %c loop-continue
)"));
}

TEST(Edges, ArmsMayJoinBeforeTheMerge) {
  EXPECT_THAT(Analyzed("a merge m > t f; t > j; f > j m; j > m; m").With(DumpText),
              HasSubstr("%f -> %j forward, %m if-break"));
}

TEST(Edges, NameTheConstructThatTheyLeave) {
  const Analyzed analyzed(
      "e > h; h loop m c > s; s merge j switch j i; i merge k > t k; t > j m; k > c; j > c; c > h; "
      "m");
  ASSERT_TRUE(analyzed.graph.ok());
  const Graph& graph = *analyzed.graph;
  const auto left = [&](Position from, size_t edge) {
    return graph.constructs[graph.EdgesOf(from)[edge].construct].kind;
  };
  EXPECT_EQ(left(3, 1), ConstructKind::kIf);
  EXPECT_EQ(left(4, 0), ConstructKind::kSwitch);
  EXPECT_EQ(left(4, 1), ConstructKind::kLoop);
}

TEST(Arms, EndWhereTheyMeet) {
  const std::pair<const char*, const char*> cases[] = {
      {"a merge m > t f; t > m; f > m; m", "true [1, 2), false [2, 3)\n"},
      {"a merge m > m f; f > m; m", "false [1, 2), true [2, 2)\n"},
      {"a merge m > t f; t > j; f > j m; j > m; m", "true [1, 2), false [2, 3)\n"},
      {"a merge m > t f; t > f; f > m; m", "true [1, 2), false [2, 2)\n"},
      {"a merge m > t f; t > j; f merge n > x n; x > n; n > j; j > m; m",
       "true [1, 2), false [2, 5)\n"},
  };
  for (const auto& [sketch, arms] : cases) {
    EXPECT_THAT(Analyzed(sketch).With(DumpText), HasSubstr(arms)) << sketch;
  }
}

TEST(Arms, HaveABypassOnlyIfTheyNeverReachTheJoin) {
  const std::string start = "s merge m switch a; a merge j > t j; j > m; m; ";
  EXPECT_THAT(Analyzed(start + "t > m").With(DumpText), HasSubstr("; bypass to 4\n"));
  EXPECT_THAT(Analyzed(start + "t > m j").With(DumpText),
              HasSubstr("arms: true [2, 3), false [3, 3)\n"));
}

TEST(Cases, DoNotFallThroughFromAnUnreachableBlock) {
  EXPECT_THAT(
      Analyzed("s merge m switch b a; a merge n > t f; t; f; n > b; b > m; m").With(DumpText),
      HasSubstr("cases: [1, 5), [5, 6)\n"));
}

TEST(Edges, OnlyBranchesMakeABlockReachable) {
  EXPECT_THAT(Analyzed("a merge m > t f; t; f; m > n; n").With(DumpText),
              HasSubstr("3: %m (unreachable) -> %n forward\n  4: %n (unreachable)"));
}

TEST(Analyze, NamesTheBrokenRule) {
  const std::pair<const char*, const char*> cases[] = {
      {"e > a; a > b; b merge a > c d; c; d",
       "INVALID_ARGUMENT: header %b does not precede its merge block %a"},
      {"a merge m > b m; b merge m > c m; c > m; m",
       "INVALID_ARGUMENT: merge block %m is shared by two headers, %a and %b"},
      {"a > b; b > a", "INVALID_ARGUMENT: block %b targets %a, but nothing may target the entry"},
      {"a > u0", "which is not a block of its function"},
      {"e > h; h loop m c > i; i merge c > t c; t > c; c > h m; m",
       "header %i is inside the construct at %h, but its merge block %c is not"},
      {"a merge m > m; m", "does not suit its merge instruction"},
      {"e > h; h loop m m > m; m", "continue target %m is not between"},
      {"a merge m > x b; b merge n > x n; x > n; n > m; m",
       "from %a to %x goes into the middle of a construct"},
      {"a merge m > b m; b merge n > x n; x > m; n > m; m",
       "from %x to %m is an exit that skips a merge block"},
      {"a merge m > b n; b merge n > x n; x > n; n > m; m", "from %a to %n bypasses the header"},
      {"e > h; h loop m c > b; b > h c; c > h m; m",
       "from %b to %h is a back edge from outside the continue construct"},
      {"e > h; h loop m c > c; c > h d; d > h m; m", "back edge from before the end"},
      {"e > h; h loop m c > c; c > m d; d > h; m", "leaves the continue construct before its end"},
      {"e > a; a > a b; b", "not to the header of the innermost loop"},
      {"s merge m switch m a b c; a > c; b > c; c > m; m",
       "falls through to a case that is not the next"},
      {"s merge m switch m a b; a > x; b > x; x > m; m", "goes into the middle of another case"},
      {"e > h; h loop m c > s; s merge j switch j m; j > c; c > h; m",
       "makes a case of a block outside the switch"},
      {"a > b c; b; c",
       "FAILED_PRECONDITION: block %a branches two ways without a selection merge"},
      {"a switch b c; b; c", "is a switch without a merge"},
      {"e > h; h loop m c > c m; c; m", "ends the function inside a continue construct"},
      {"e > h; h loop m c > c; c > m; m", "ends a continue construct without a back edge"},
      {"e > h; h loop m h > b; b > h m; m", "is its own continue target"},
  };
  for (const auto& [sketch, message] : cases) {
    EXPECT_THAT(Analyzed(sketch).graph.status().ToString(), HasSubstr(message)) << sketch;
  }
}

TEST(Dump, GraphvizHasAClusterForEachConstruct) {
  const std::string dot = Analyzed("a merge m > t m; t > m; m").With(DumpGraphviz);
  EXPECT_THAT(dot, HasSubstr("subgraph cluster_0_1 {\nlabel=\"if\";"));
  EXPECT_THAT(dot, HasSubstr("[label=\"if-break\"]"));
  EXPECT_EQ(std::ranges::count(dot, '{'), std::ranges::count(dot, '}'));
}

TEST(Dump, JsonRefersToBlocksByPosition) {
  const std::string json = Analyzed("a merge m > t m; t > m; m").With(DumpJson);
  EXPECT_THAT(json, HasSubstr(R"({"begin":0,"end":2,"kind":"if","parent":0})"));
  EXPECT_THAT(json, HasSubstr(R"({"construct":1,"from":1,"kind":"if-break","to":2})"));
  EXPECT_THAT(json, HasSubstr(R"("fork":{"firstEdge":0,"join":2,"second":2})"));
  EXPECT_THAT(Analyzed("s merge m switch m a; a > m; m").With(DumpJson),
              HasSubstr(R"("cases":[{"begin":1,"end":2,"fallsThrough":false},)"));
}

TEST(Dump, NamesStayText) {
  const auto program = test::Prepare(
      test::ComputeShader("%a = OpLabel\nOpReturn", "", "OpName %a \"x\\\"];\xFF\ny\""));
  EXPECT_THAT(DumpGraphviz(*program->module, program->graphs), HasSubstr(R"("0: %x\"];? y")"));
  EXPECT_THAT(DumpJson(*program->module, program->graphs), HasSubstr(R"("%x\"];? y")"));
}

}  // namespace
}  // namespace spv2wgsl::cfg
