#include <gmock/gmock.h>

#include <random>
#include <set>

#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "cfg/dominators.h"
#include "legalize/vulkan.h"
#include "support/interpreter.h"
#include "support/loaded.h"
#include "support/sketch.h"

namespace spv2wgsl::legalize {
namespace {

using spv::Op;
using testing::HasSubstr;

// The function in the manner of C: the named blocks, the stores to flags, and the constructs.
std::string Outline(const std::string& sketch) {
  const auto program = test::Prepare(test::Sketch(sketch));
  if (program == nullptr) return "";
  const spirv::Module& module = *program->module;
  const cfg::Graph& graph = program->graphs[0];
  std::string out;
  const auto add = [&](std::string_view word) { out.append(out.empty() ? "" : " ").append(word); };
  for (cfg::Position at = 0; at < graph.nodes.size(); ++at) {
    const cfg::Node& node = graph.nodes[at];
    for (const cfg::Node& header : graph.nodes) {
      if (header.merge == at) add("}");
      if (header.merge > at && header.merge != cfg::kNowhere && header.edge_count > 1) {
        const auto arms = graph.EdgesOf(static_cast<cfg::Position>(&header - graph.nodes.data()));
        const auto earlier = [&](cfg::Edge edge) { return edge.to < at; };
        if (std::ranges::count(arms, at, &cfg::Edge::to) && std::ranges::any_of(arms, earlier))
          add("|");
      }
    }
    if (!module.Name(node.block->id).empty()) add(module.Name(node.block->id));
    std::string tested;
    for (const spirv::Instruction& in : node.block->body) {
      if (in.op == Op::OpLoad) tested = "(" + std::string(module.Name(in[0])) + ")";
      if (in.op != Op::OpStore) continue;
      const Op value = module[in[1]].op;
      add(std::string(module.Name(in[0])) + (value == Op::OpConstantFalse ? "=0" : "="));
    }
    if (node.continue_target != cfg::kNowhere) {
      add("loop {");
    } else if (node.merge != cfg::kNowhere) {
      add((node.block->terminator->op == Op::OpSwitch ? "switch" : "if") + tested + " {");
    }
    for (const cfg::Edge& edge : graph.EdgesOf(at)) {
      if (edge.kind == cfg::EdgeKind::kLoopBreak)
        add(node.edge_count > 1 ? "break?" + tested : "break");
    }
  }
  return out;
}

TEST(Structurize, ReducibleShapesNeedNoFlag) {
  EXPECT_EQ(Outline("a > b c; b > d; c > d; d"), "a if { b | c } d");
  EXPECT_EQ(Outline("a > b d; b > d; d"), "a if { b } d");
  EXPECT_EQ(Outline("a > r b; r; b > s c; s; c > d; d"), "a if { r } b if { s } c d");
  EXPECT_EQ(Outline("a switch d b c; b > e; c > e; d > e; e"), "a switch { b | c | d } e");
  EXPECT_EQ(Outline("a > h; h > b x; b > u; u > h; x"), "a loop { h break? b u } x");
  EXPECT_EQ(Outline("a > h; h > h x; x"), "a loop { h break? } x");
  EXPECT_EQ(Outline("a > h; h > b m; b > f u; u > h; f > x; m > x; x"),
            "a loop { h if { m break } b if { f break } u } x");
}

TEST(Structurize, ASharedTailHasOneFlag) {
  EXPECT_EQ(Outline("a > x b; b > x y; x > y; y"), "a run_x= if { b run_x= } if(run_x) { x } y");
  EXPECT_EQ(Outline("a > b f; b > t f; t > e; f > e; e"),
            "a run_f= if { b run_f= if { t } } if(run_f) { f } e");
}

TEST(Structurize, AMultiLevelBreakHasOneFlag) {
  EXPECT_EQ(
      Outline("a > o; o > i x; i > j n; j > x i; n > o; x"),
      "a loop { o break? run_n=0 loop { i if { run_n= break } j break? } break?(run_n) n } x");
}

TEST(Structurize, OnlyAnIrreducibleLoopHasASelector) {
  EXPECT_EQ(Outline("a > b c; b > c; c > b x; x"),
            "a if { state= | state= } loop { switch(state) { b state= | c break? state= } } x");
}

TEST(Structurize, ABarrierFollowsTheBranchesThatItPostDominates) {
  // The flag is set where `d`'s arms have joined.
  EXPECT_EQ(Outline("a > d u; d > p q; p > sync; q > sync; u > sync e; sync > e; e"),
            "a run_sync=0 if { d if { p | q } run_sync= | u run_sync= } if(run_sync) { sync } e");
  // It waits outside the loop.
  EXPECT_THAT(Outline("a > h; h > sync b; b > m h; m > e; sync > e; e"),
              testing::ContainsRegex("} if.run_sync. . sync"));
}

TEST(Structurize, ALoopWithABarrierHasNoEarlyContinue) {
  EXPECT_EQ(Outline("a > sync; sync > d x; d > p q; p > sync; q > sync; x"),
            "a loop { sync break? d if { p | q } } x");
}

TEST(Structurize, TakesFunctionsWithSomeMerges) {
  EXPECT_EQ(Outline("a merge m > b m; b > c d; c > m; d > m; m"), "a if { b if { c | d } } m");
}

TEST(Structurize, RefusesMergesThatContradictEachOther) {
  const auto words = test::Assemble(test::Sketch("a merge m > b m; b merge m > c m; c > m; m"));
  EXPECT_THAT(test::Refusal(words), HasSubstr("merge block %m is shared by two headers"));
}

TEST(Structurize, DoesNotHideOtherFaults) {
  const std::string text = test::Sketch("a > b c; b > d; c > d; d");
  const auto with = [&](const char* instruction) {
    return test::Refusal(
        test::Assemble(absl::StrReplaceAll(text, {{"%in_d = OpIAdd %uint %u1", instruction}})));
  };
  EXPECT_THAT(with("%in_d = OpIAdd %uint %in_b"), HasSubstr("does not dominate its use"));
  EXPECT_THAT(with("%in_d = OpIAdd %float %u1"), HasSubstr("Expected int scalar"));
}

std::string Repeat(int count, const char* pattern, const std::string& end) {
  std::string sketch = "entry > a0;";
  for (int i = 0; i < count; ++i)
    absl::SubstituteAndAppend(&sketch, pattern, i, i + 1, std::max(i - 1, 0));
  return test::Sketch(absl::StrCat(sketch, "a", count, end));
}

TEST(Structurize, GrowsLinearlyAndStaysShallow) {
  constexpr int kCount = 300;
  const std::pair<const char*, uint32_t> shapes[] = {
      {"a$0 > end a$1;", 26},                 // Early exits.
      {"a$0 > b$0 a$1; b$0 > end;", 26},      // An else-if chain.
      {"a$0 > b$0 a$1; b$0 > b$1;", 26},      // A ladder of cleanups.
      {"a$0 > a$1 b$0; b$0 > a$1 b$1;", 26},  // A braid.
      {"a$0 > b$0 a$1; b$0 > a$0 end;", 26},  // Loops in sequence.
      {"a$0 > a$1 a$2;", 45},                 // Loops in loops.
  };
  for (const auto& [pattern, depth] : shapes) {
    const std::string text =
        Repeat(kCount, pattern, absl::StrCat(" > end; b", kCount, " > end; end"));
    const auto program = test::Prepare(text);
    ASSERT_NE(program, nullptr) << pattern;
    EXPECT_LE(program->graphs[0].depth, depth) << pattern;
    EXPECT_LE(program->graphs[0].nodes.size(), 12U * kCount) << pattern;
  }
}

TEST(Structurize, TheNestingLimitHoldsBeforeAndAfter) {
  Options options;
  options.limits.control_flow_depth = 1;
  for (const char* sketch :
       {"a merge m > b m; b merge n > c n; c > n; n > m; m", "a > b m; b > c n; c > n; n > m; m"}) {
    EXPECT_THAT(test::Refusal(test::Assemble(test::Sketch(sketch)), options),
                HasSubstr("is 2, over the limit control_flow_depth of 1"));
  }
}

cfg::Adjacency RandomGraph(std::mt19937& random) {
  const uint32_t count = 2 + random() % (random() % 8 == 0 ? 120 : 24);
  const uint32_t reach = 1 + random() % count;
  const uint32_t backward = random() % 30;
  cfg::Adjacency graph(count);
  for (uint32_t from = 0; from + 1 < count; ++from) {
    if (from != 0 && random() % 20 == 0) continue;
    graph[from].push_back(random() % 4 != 0 ? from + 1 : std::min(from + 2, count - 1));
    for (uint32_t n = random() % 10 == 0 ? 3 : random() % 3 != 0; n > 0; --n) {
      const uint32_t distance = random() % reach;
      const bool back = random() % 100 < backward && distance < from;
      graph[from].push_back(back ? from - distance : std::min(from + 1 + distance, count - 1));
    }
    std::shuffle(graph[from].begin(), graph[from].end(), random);
  }
  return graph;
}

// Each block mixes a phi, and a value and a pointer of one of its dominators, into the trace.
std::string Flesh(const cfg::Adjacency& graph, std::mt19937& random) {
  const cfg::Dominators dominators(graph);
  std::vector<std::set<uint32_t>> predecessors(graph.size());
  for (const uint32_t from : dominators.Subtree(0)) {
    for (const uint32_t to : graph[from]) predecessors[to].insert(from);
  }
  std::string body;
  for (const uint32_t b : dominators.Subtree(0)) {
    std::vector<uint32_t> above;
    for (uint32_t d = 0; d < graph.size(); ++d) {
      if (dominators.Dominates(d, b)) above.push_back(d);
    }
    const auto any_above = [&] { return above[random() % above.size()]; };
    absl::SubstituteAndAppend(&body, "%b$0 = OpLabel\n%phi$0 = $1", b,
                              b == 0 ? "OpLoad %uint %g" : "OpPhi %uint");
    for (const uint32_t p : predecessors[b]) {
      absl::SubstituteAndAppend(&body, " %$1$0 %b$0", p, random() % 2 != 0 ? "phi" : "v");
    }
    absl::SubstituteAndAppend(&body, R"(
%p$0 = OpAccessChain %pointer %g
%old$0 = OpLoad %uint %p$1
%a$0 = OpIMul %uint %old$0 %big
%c$0 = OpIAdd %uint %a$0 %phi$2
%v$0 = OpIAdd %uint %c$0 %phi$0
OpStore %g %v$0
%r$0 = OpUMod %uint %v$0 %prime
%way$0 = OpUMod %uint %r$0 %u$3
%if$0 = OpIEqual %bool %way$0 %u0
)",
                              b, any_above(), any_above(), graph[b].size() > 2 ? 4 : 2);
    const cfg::Neighbours& t = graph[b];
    body += t.empty()       ? "OpReturn\n"
            : t.size() == 1 ? absl::Substitute("OpBranch %b$0\n", t[0])
            : t.size() == 2
                ? absl::Substitute("OpBranchConditional %if$0 %b$1 %b$2\n", b, t[0], t[1])
                : absl::Substitute("OpSwitch %way$0 %b$1 1 %b$2 2 %b$3 3 %b$4\n", b, t[0], t[1],
                                   t[2], t[3]);
  }
  return test::ComputeShader(body, R"(%pointer = OpTypePointer Private %uint
%g = OpVariable %pointer Private
%u4 = OpConstant %uint 4
%prime = OpConstant %uint 65521
%big = OpConstant %uint 2654435761)");
}

// Vulkan cannot run the input, so C++ says what it computes.
TEST(Structurize, AnIrreducibleLoopRunsOnVulkan) {
  const std::string text = test::ComputeShader(R"(%entry = OpLabel
%ids = OpLoad %uint3 %group
%id = OpCompositeExtract %uint %ids 0
%slot = OpAccessChain %to_uint %buffer %u0 %id
%start = OpLoad %uint %slot
%low = OpBitwiseAnd %uint %start %u1
%is_odd = OpIEqual %bool %low %u1
OpBranchConditional %is_odd %triple %add
%triple = OpLabel
%a = OpPhi %uint %start %entry %added %add
%tripled = OpIMul %uint %a %u3
%a_fits = OpULessThan %bool %tripled %limit
OpBranchConditional %a_fits %add %end
%add = OpLabel
%b = OpPhi %uint %start %entry %tripled %triple
%added = OpIAdd %uint %b %u2
%b_fits = OpULessThan %bool %added %limit
OpBranchConditional %b_fits %triple %end
%end = OpLabel
%result = OpPhi %uint %tripled %triple %added %add
OpStore %slot %result
OpReturn)",
                                               R"(%limit = OpConstant %uint 100
%words = OpTypeRuntimeArray %uint
%Buffer = OpTypeStruct %words
%to_Buffer = OpTypePointer StorageBuffer %Buffer
%to_uint = OpTypePointer StorageBuffer %uint
%buffer = OpVariable %to_Buffer StorageBuffer
%uint3 = OpTypeVector %uint 3
%to_uint3 = OpTypePointer Input %uint3
%group = OpVariable %to_uint3 Input)",
                                               R"(OpDecorate %group BuiltIn WorkgroupId
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
OpDecorate %Buffer Block
OpMemberDecorate %Buffer 0 Offset 0
OpDecorate %words ArrayStride 4)");
  const auto module = test::After(
      "structurize", absl::StrReplaceAll(text, {{"\"main\"", "\"main\" %group %buffer"}}));
  ASSERT_NE(module, nullptr);
  test::Dispatch dispatch = {.storage = {}, .groups = 100};
  std::vector<uint32_t> expected;
  for (uint32_t start = 0; start < dispatch.groups; ++start) {
    dispatch.storage.push_back(start);
    uint32_t x = start;
    for (bool triples = start % 2 == 1; x < 100; triples = !triples) x = triples ? x * 3 : x + 2;
    expected.push_back(x);
  }
  EXPECT_EQ(test::RunOnVulkan(*module, dispatch), expected);
}

TEST(Structurize, RandomGraphsComputeWhatTheyDid) {
  for (uint32_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const std::string text = Flesh(RandomGraph(random), random);
    const auto before = test::LoadOnly(text);
    const auto after = test::Prepare(text);
    ASSERT_NE(after, nullptr);
    for (uint32_t input = 1; input < 20; ++input) {
      ASSERT_EQ(test::Trace(*after->module, input, 100), test::Trace(*before->module, input, 100));
    }
  }
}

}  // namespace
}  // namespace spv2wgsl::legalize
