// The input spells a control-flow graph, with or without merge instructions. Whatever is accepted
// must have the order, constructs and edges that cfg/graph.h promises, and must visit the same
// blocks as before it was structurized. A graph with no merge instructions must be accepted.
#include <fuzzer/FuzzedDataProvider.h>

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "api/pipeline.h"
#include "cfg/dominators.h"
#include "load/bytes.h"
#include "translation.h"

namespace spv2wgsl::fuzz {
namespace {

using cfg::ConstructKind;
using cfg::EdgeKind;
using spv::Op;

constexpr uint32_t kMaxBlocks = 24;
constexpr size_t kSteps = 64;

struct Sketch {
  cfg::Adjacency targets;
  std::vector<std::string> merges;
  std::vector<bool> has_barrier;
  bool has_merges = false;
};

Sketch ReadSketch(FuzzedDataProvider& input) {
  const auto count = input.ConsumeIntegralInRange<uint32_t>(2, kMaxBlocks);
  const bool may_merge = input.ConsumeBool();
  Sketch sketch = {cfg::Adjacency(count), std::vector<std::string>(count), {}};
  for (uint32_t b = 0; b < count; ++b) {
    // Small numbers are the next blocks, and nothing branches to the entry.
    const auto block = [&] { return 1 + (b + input.ConsumeIntegral<uint8_t>()) % (count - 1); };
    const auto shape = input.ConsumeIntegral<uint8_t>();
    constexpr uint32_t kTargets[] = {0, 1, 1, 2, 2, 2, 3, 4};
    const uint32_t targets = kTargets[shape % 8];
    for (uint32_t i = 0; i < targets; ++i) sketch.targets[b].push_back(block());
    sketch.has_barrier.push_back(shape >= 240);
    const uint32_t kind = may_merge ? shape / 8 % 3 : 0;
    if (kind == 1 && targets >= 2) {
      sketch.merges[b] = absl::Substitute("OpSelectionMerge %b$0 None\n", block());
    } else if (kind == 2 && targets >= 1 && targets <= 2) {
      const uint32_t merge = block();
      sketch.merges[b] = absl::Substitute("OpLoopMerge %b$0 %b$1 None\n", merge, block());
    }
    sketch.has_merges |= !sketch.merges[b].empty();
  }
  return sketch;
}

// Block N stores the constant N + 100, and branches on what it loads. A value of its own, one of a
// dominator's and a phi give the emitter something to carry between scopes.
std::string Spell(const Sketch& sketch) {
  const auto count = static_cast<uint32_t>(sketch.targets.size());
  const cfg::Dominators dominators(sketch.targets);
  std::vector<uint32_t> order(dominators.Subtree(0).begin(), dominators.Subtree(0).end());
  std::string text = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %g
OpExecutionMode %main LocalSize 2 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%two = OpConstant %uint 2
%semantics = OpConstant %uint 264
%pointer = OpTypePointer Private %uint
%g = OpVariable %pointer Private
)";
  for (uint32_t b = 0; b < count; ++b) {
    absl::SubstituteAndAppend(&text, "%n$0 = OpConstant %uint $1\n", b, b + 100);
    if (!dominators.IsReachable(b)) order.push_back(b);
  }
  text += "%main = OpFunction %void None %signature\n";
  for (const uint32_t b : order) {
    std::string phi;
    uint32_t above = b;
    for (uint32_t other = 0; other < count; ++other) {
      if (std::ranges::count(sketch.targets[other], b) != 0)
        absl::SubstituteAndAppend(&phi, " %v$0 %b$0", other);
      if (other != b && dominators.Dominates(other, b)) above = other;
    }
    absl::SubstituteAndAppend(&text, R"(%b$0 = OpLabel
%p$0 = $1
%x$0 = OpLoad %uint %g
%v$0 = OpIAdd %uint %p$0 %x$2
%c$0 = OpULessThan %bool %v$0 %x$0
OpStore %g %n$0
)",
                              b, phi.empty() ? "OpLoad %uint %g" : "OpPhi %uint" + phi, above);
    if (sketch.has_barrier[b]) text += "OpControlBarrier %two %two %semantics\n";
    text += sketch.merges[b];
    const cfg::Neighbours& to = sketch.targets[b];
    constexpr const char* kBranches[] = {"OpReturn", "OpBranch", "OpBranchConditional %c$0"};
    absl::SubstituteAndAppend(&text, to.size() < 3 ? kBranches[to.size()] : "OpSwitch %v$0", b);
    for (uint32_t i = 0; i < to.size(); ++i)
      absl::StrAppend(&text, to.size() > 2 && i > 0 ? absl::StrCat(" ", i) : "", " %b", to[i]);
    text += "\n";
  }
  return text + "OpFunctionEnd\n";
}

// The innermost construct around `at` that is of one of two kinds.
const cfg::Construct& Around(const cfg::Graph& graph, cfg::Position at, ConstructKind one,
                             ConstructKind other) {
  const cfg::Construct* construct = &graph.constructs[graph.nodes[at].construct];
  while (construct->kind != one && construct->kind != other) {
    Require(construct->kind != ConstructKind::kFunction, "an edge has a construct to leave");
    construct = &graph.constructs[construct->parent];
  }
  return *construct;
}

void CheckEdge(const cfg::Graph& graph, cfg::Position from, cfg::Edge edge) {
  Require((edge.kind == EdgeKind::kBack) == (edge.to <= from), "only a back edge goes back");
  const auto header_of = [&](auto cfg::Node::*field) {
    const auto found = std::ranges::find(graph.nodes, edge.to, field);
    Require(found != graph.nodes.end(), "a break or continue goes where a header says");
    return static_cast<cfg::Position>(found - graph.nodes.begin());
  };
  const auto loop = [&]() -> const cfg::Construct& {
    return Around(graph, from, ConstructKind::kLoop, ConstructKind::kContinue);
  };
  switch (edge.kind) {
    case EdgeKind::kBack:
      return Require(loop().begin == graph.nodes[edge.to].continue_target && loop().end == from + 1,
                     "a back edge ends its loop's continue construct");
    case EdgeKind::kLoopBreak: {
      const cfg::Position header = header_of(&cfg::Node::merge);
      return Require(loop().begin == header || loop().begin == graph.nodes[header].continue_target,
                     "a break leaves the innermost loop");
    }
    case EdgeKind::kLoopContinue:
      return Require(loop().begin == header_of(&cfg::Node::continue_target),
                     "a continue is for the innermost loop");
    case EdgeKind::kSwitchBreak:
      return Require(
          Around(graph, from, ConstructKind::kSwitch, ConstructKind::kLoop).end == edge.to,
          "a break leaves the innermost switch");
    case EdgeKind::kIfBreak:
      return Require(Around(graph, from, ConstructKind::kIf, ConstructKind::kLoop).end == edge.to,
                     "an if break leaves the innermost if");
    case EdgeKind::kFallthrough:
    case EdgeKind::kForward:
      for (const cfg::Construct& construct : graph.constructs) {
        Require(
            !construct.Contains(edge.to) || construct.Contains(from) || construct.begin == edge.to,
            "a construct is entered at its first block");
        Require(!construct.Contains(from) || construct.Contains(edge.to),
                "a forward edge leaves no construct");
      }
  }
}

void CheckGraph(const cfg::Graph& graph) {
  for (const cfg::Construct& inner : graph.constructs) {
    const cfg::Construct& outer = graph.constructs[inner.parent];
    Require(outer.begin <= inner.begin && inner.end <= outer.end, "constructs nest");
  }
  for (cfg::Position at = 0; at < graph.nodes.size(); ++at) {
    const cfg::Node& node = graph.nodes[at];
    Require(graph.constructs[node.construct].Contains(at), "a block is inside its construct");
    Require(node.merge > at && node.continue_target >= at, "a header precedes its merge");
    if (!node.reachable) continue;
    for (const cfg::Edge& edge : graph.EdgesOf(at)) CheckEdge(graph, at, edge);
  }
}

// Which way the branch of the `step`th block of a walk goes.
uint32_t Choice(uint32_t seed, size_t step, size_t ways) {
  return static_cast<uint32_t>((((seed + step) * 0x9e3779b97f4a7c15) >> 40) % ways);
}

std::vector<uint32_t> WalkSketch(const Sketch& sketch, uint32_t seed) {
  std::vector<uint32_t> walk = {0};
  while (walk.size() < kSteps && !sketch.targets[walk.back()].empty()) {
    const cfg::Neighbours& targets = sketch.targets[walk.back()];
    walk.push_back(targets[Choice(seed, walk.size(), targets.size())]);
  }
  return walk;
}

// Runs the function, but a block of the sketch computes the choice that `WalkSketch` makes.
std::vector<uint32_t> WalkModule(const spirv::Module& module, const Sketch& sketch, uint32_t seed) {
  std::vector<uint32_t> values(module.bound());
  for (const spirv::Instruction& in : module.globals())
    values[in.id] = in.op == Op::OpConstantTrue ? 1 : in[0];
  const auto blocks = module.functions()[0].blocks;
  std::vector<uint32_t> walk;
  const spirv::Block* block = blocks.data();
  for (size_t fuel = kSteps * blocks.size(); fuel > 0 && walk.size() < kSteps; --fuel) {
    Id sum = 0;
    Id comparison = 0;
    for (const spirv::Instruction& in : block->body) {
      if (in.op == Op::OpIAdd) sum = in.id;
      if (in.op == Op::OpULessThan) comparison = in.id;
      if (in.op == Op::OpLoad || in.op == Op::OpCopyObject) values[in.id] = values[in[0]];
      if (in.op == Op::OpLogicalNot) values[in.id] = values[in[0]] ^ 1;
      if (in.op == Op::OpIEqual) values[in.id] = values[in[0]] == values[in[1]] ? 1 : 0;
      if (in.op != Op::OpStore) continue;
      values[in[0]] = values[in[1]];
      if (spv::StorageClass{module[in[0]][0]} != spv::StorageClass::Private) continue;
      walk.push_back(values[in[1]] - 100);
      const size_t ways = std::max<size_t>(sketch.targets[walk.back()].size(), 1);
      values[sum] = Choice(seed, walk.size(), ways);
      values[comparison] = values[sum] == 0 ? 1 : 0;
    }
    const spirv::Instruction& branch = *block->terminator;
    if (branch.size == 0) break;
    Id next = branch[branch.op == Op::OpBranch ? 0 : 1];
    if (branch.op == Op::OpBranchConditional && values[branch[0]] == 0) next = branch[2];
    for (uint32_t i = 2; branch.op == Op::OpSwitch && i < branch.size; i += 2) {
      if (branch[i] == values[branch[0]]) next = branch[i + 1];
    }
    block = &blocks[module.IndexOf(next)];
  }
  return walk;
}

void Check(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  const Sketch sketch = ReadSketch(input);
  Diagnostics diagnostics(false);
  std::vector<uint32_t> words;
  const std::string text = Spell(sketch);
  Require(load::ToWords(text, {}, diagnostics, words), "the sketch assembles");
  const auto program = api::Prepare({words}, {}, diagnostics);
  if (program == nullptr) return Require(sketch.has_merges, text + diagnostics.all()[0].message);
  CheckGraph(program->graphs[0]);
  for (uint32_t seed = 0; seed < 8 * kSteps; seed += kSteps) {
    Require(WalkModule(*program->module, sketch, seed) == WalkSketch(sketch, seed),
            "structurizing keeps every path");
  }
  const Result result = CheckTranslation(AsText(words));
  if (!result.ok) Require(false, text + result.diagnostics.back().message);
}

}  // namespace
}  // namespace spv2wgsl::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  spv2wgsl::fuzz::Check(data, size);
  return 0;
}
