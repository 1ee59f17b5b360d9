// The graph decides the WGSL: each kind of edge gives its statement.
#include <gmock/gmock.h>

#include <regex>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "cfg/dump.h"
#include "cfg/graph.h"
#include "emit/module_emitter.h"
#include "support/sketch.h"
#include "wgsl/passes/passes.h"
#include "wgsl/writer.h"

namespace spv2wgsl::cfg {
namespace {

using testing::HasSubstr;
using testing::Not;

// A sketch of blocks with one-letter names. A capital, such as X, does `X = true`. Every branch
// depends on the variable `go`, and every switch on `pick`.
std::unique_ptr<api::Program> Traced(const std::string& sketch) {
  std::string names = "OpName %go \"go\"\nOpName %pick \"pick\"\n";
  std::string variables = R"(%to_bool = OpTypePointer Private %bool
%to_uint = OpTypePointer Private %uint
%go = OpVariable %to_bool Private
%pick = OpVariable %to_uint Private
)";
  for (const char* name : {"X", "Y", "Z"}) {
    absl::SubstituteAndAppend(&names, "OpName %var_$0 \"$0\"\n", name);
    absl::SubstituteAndAppend(&variables, "%var_$0 = OpVariable %to_bool Private\n", name);
  }
  std::string text = absl::StrReplaceAll(
      test::Sketch(sketch), {{"OpName %main", names + "OpName %main"},
                             {"%main = OpFunction", variables + "%main = OpFunction"}});
  const std::pair<const char*, const char*> edits[] = {
      {"%in_([XYZ]) =", "OpStore %var_$1 %true\n$&"},
      {"%in_(.) = .*\n(.*Merge.*\n)?OpBranchConditional %true",
       "%in_$1 = OpLoad %bool %go\n$2OpBranchConditional %in_$1"},
      {"%in_(.) = .*\n(.*Merge.*\n)OpSwitch %u0", "%in_$1 = OpLoad %uint %pick\n$2OpSwitch %in_$1"},
  };
  for (const auto& [from, to] : edits) text = std::regex_replace(text, std::regex(from), to);
  return test::Prepare(text);
}

// The WGSL for the program's graphs as they stand, on one line.
std::string Wgsl(const api::Program& program) {
  const Options options;
  Diagnostics diagnostics(false);
  target::Types types;
  interface::Environment env = {*program.module, options, diagnostics, types};
  interface::Interface interface(env, program.graphs);
  wgsl::Module tree(types);
  wgsl::Builder builder(tree);
  emit::EmitModule(interface, program.graphs, program.notes, builder);
  for (wgsl::Function* function : tree.order) {
    wgsl::InlineValues(builder, *function);
    wgsl::PlaceDeclarations(builder, *function);
  }
  const std::string text = wgsl::Writer(tree, options.limits.output_bytes).Write().value_or("");
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty()), " ");
}

constexpr char kContinues[] = "e > h; h loop m Z > X; X > Z Y; Y > Z; Z > h m; m";

TEST(Statements, FollowTheKindOfEachEdge) {
  const struct {
    const char* sketch;
    const char* edge;
    const char* wgsl;
  } rows[] = {
      {kContinues, "%X -> %Z loop-continue", "X = true; if go { continue; } Y = true;"},
      {kContinues, "%Z -> %h back", "continuing { Z = true; break if !go; }"},
      {"e > h; h loop m c > X; X > m Y; Y > c; c > h; m", "%X -> %m loop-break",
       "X = true; if go { break; } Y = true;"},
      {"e > h; h loop m c > s; s merge Y switch Y X; X > m; Y > c; c > h; m", "%X -> %m loop-break",
       "X = true; leave_loop = true; break; } default: {} } if leave_loop { break; } Y = true;"},
      {"s merge m switch m X; X > m Y; Y > m; m", "%X -> %m switch-break",
       "X = true; if go { break; } Y = true;"},
      {"s merge Z switch a; a merge Y > X Y; X > Z Y; Y > Z; Z", "%X -> %Z switch-break",
       "X = true; if go { skip = true; } } if !skip { Y = true; } Z = true;"},
      {"a merge Z > X f; X > Y; f > Z Y; Y > Z; Z", "%f -> %Z if-break",
       "else if go { skip = true; } if !skip { Y = true; } Z = true;"},
      {"a merge Z > X Z; X > Z Y; Y > Z; Z", "bypass to 3",
       "X = true; if !go { Y = true; } } Z = true;"},
      {"s merge m switch m X Y; X > Y; Y > m; m", "%X -> %Y fallthrough",
       "if entered { X = true; } Y = true;"},
      {"X > Y; Y", "%X -> %Y forward", "{ X = true; Y = true; }"},
  };
  for (const auto& [sketch, edge, wgsl] : rows) {
    const auto program = Traced(sketch);
    ASSERT_NE(program, nullptr) << sketch;
    EXPECT_THAT(DumpText(*program->module, program->graphs), HasSubstr(edge)) << sketch;
    EXPECT_THAT(Wgsl(*program), HasSubstr(wgsl)) << sketch;
  }
}

// The module stays as it is, so an emitter that read its merge instructions would not notice.
TEST(Statements, ChangeWithTheKindAlone) {
  const auto program = Traced(kContinues);
  ASSERT_NE(program, nullptr);
  Graph& graph = program->graphs[0];
  Edge& edge = graph.edges[graph.nodes[2].first_edge];
  ASSERT_EQ(edge.kind, EdgeKind::kLoopContinue);

  edge.kind = EdgeKind::kLoopBreak;
  EXPECT_THAT(Wgsl(*program), HasSubstr("X = true; if go { break; } Y = true;"));
  edge.kind = EdgeKind::kIfBreak;
  EXPECT_THAT(Wgsl(*program), HasSubstr("if go { skip = true; } if !skip { Y = true; }"));
}

TEST(Statements, ChangeWithTheCasesAlone) {
  const auto program = Traced("s merge m switch m X Y; X > m; Y > m; m");
  ASSERT_NE(program, nullptr);
  EXPECT_THAT(Wgsl(*program), Not(HasSubstr("entered")));
  program->graphs[0].cases[0].falls_through = true;
  EXPECT_THAT(Wgsl(*program), HasSubstr("if entered { X = true; break; } Y = true;"));
}

}  // namespace
}  // namespace spv2wgsl::cfg
