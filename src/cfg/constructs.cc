#include "cfg/constructs.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"

namespace spv2wgsl::cfg {
namespace {

using spv::Op;

std::string Name(const spirv::Module& module, const Graph& graph, Position position) {
  return Describe(module, graph.nodes[position].block->id);
}

absl::Status CheckDeclarations(const spirv::Module& module, const Graph& graph) {
  const auto name = [&](Position position) { return Name(module, graph, position); };
  std::vector<Position> headers(graph.nodes.size(), kNowhere);
  for (Position at = 0; at < graph.nodes.size(); ++at) {
    const Node& node = graph.nodes[at];
    if (node.merge == kNowhere) continue;
    if (node.merge <= at) {
      return absl::InvalidArgumentError(absl::StrCat(
          "header ", name(at), " does not precede its merge block ", name(node.merge)));
    }
    if (headers[node.merge] != kNowhere) {
      return absl::InvalidArgumentError(absl::StrCat("merge block ", name(node.merge),
                                                     " is shared by two headers, ",
                                                     name(headers[node.merge]), " and ", name(at)));
    }
    headers[node.merge] = at;
  }
  return absl::OkStatus();
}

// A target outside the switch gets no case: classifying its edge fails.
void FindCases(Graph& graph, Construct& construct) {
  std::vector<Case>& cases = graph.cases;
  construct.first_case = static_cast<uint32_t>(cases.size());
  for (const Edge& edge : graph.EdgesOf(construct.begin)) {
    if (construct.begin < edge.to && edge.to <= construct.end) {
      cases.push_back({edge.to, construct.end});
    }
  }
  const auto own = std::span(cases).subspan(construct.first_case);
  std::ranges::sort(own, {}, &Case::begin);
  const auto same = [](const Case& a, const Case& b) { return a.begin == b.begin; };
  construct.case_count =
      static_cast<uint32_t>(std::unique(own.begin(), own.end(), same) - own.begin());
  cases.resize(construct.first_case + construct.case_count);
  for (uint32_t i = construct.first_case; i < cases.size(); ++i) {
    graph.nodes[cases[i].begin].case_index = i;
    if (i + 1 < cases.size()) cases[i].end = cases[i + 1].begin;
  }
}

}  // namespace

absl::Status FindConstructs(const spirv::Module& module, Graph& graph) {
  if (absl::Status status = CheckDeclarations(module, graph); !status.ok()) return status;
  const auto name = [&](Position position) { return Name(module, graph, position); };
  const auto size = static_cast<Position>(graph.nodes.size());
  std::vector<Construct>& constructs = graph.constructs;
  constructs.reserve(size / 2 + 2);
  constructs.push_back({ConstructKind::kFunction, 0, size, kWholeFunction});

  ConstructIndex current = kWholeFunction;
  uint32_t depth = 0;
  for (Position at = 0; at < size; ++at) {
    while (constructs[current].end == at) {
      const bool to_continue = constructs[current].kind == ConstructKind::kLoop;
      current = to_continue ? current + 1 : constructs[current].parent;
      if (!to_continue) --depth;
    }
    Node& node = graph.nodes[at];
    if (node.merge != kNowhere) {
      if (node.merge >= constructs[current].end) {
        return absl::FailedPreconditionError(absl::StrCat(
            "header ", name(at), " is inside the construct at ", name(constructs[current].begin),
            ", but its merge block ", name(node.merge), " is not"));
      }
      const Op branch = node.block->terminator->op;
      const bool is_loop = node.continue_target != kNowhere;
      if (branch != Op::OpBranchConditional && branch != (is_loop ? Op::OpBranch : Op::OpSwitch)) {
        return absl::FailedPreconditionError(absl::StrCat(
            "header ", name(at), " ends in a branch that does not suit its merge instruction"));
      }
      if (is_loop && (node.continue_target < at || node.continue_target >= node.merge)) {
        return absl::FailedPreconditionError(
            absl::StrCat("continue target ", name(node.continue_target),
                         " is not between its header ", name(at), " and its merge block"));
      }
      const ConstructIndex parent = current;
      node.heads = current = static_cast<ConstructIndex>(constructs.size());
      if (is_loop) {
        constructs.push_back({ConstructKind::kLoop, at, node.continue_target, parent});
        constructs.push_back({ConstructKind::kContinue, node.continue_target, node.merge, parent});
        if (node.continue_target == at) ++current;
      } else {
        const auto kind = branch == Op::OpSwitch ? ConstructKind::kSwitch : ConstructKind::kIf;
        constructs.push_back({kind, at, node.merge, parent});
        if (kind == ConstructKind::kSwitch) FindCases(graph, constructs.back());
      }
      graph.depth = std::max(graph.depth, ++depth);
    }
    node.construct = current;
  }
  return absl::OkStatus();
}

}  // namespace spv2wgsl::cfg
