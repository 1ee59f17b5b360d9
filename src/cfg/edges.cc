#include "cfg/edges.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

namespace spv2wgsl::cfg {
namespace {

class Classifier {
 public:
  Classifier(const load::Module& module, Graph& graph)
      : module_(module),
        graph_(graph),
        scopes_(graph.constructs.size()),
        marks_(graph.nodes.size()) {}

  absl::Status Run() {
    MarkConstructs();
    MarkCases();
    graph_.nodes[0].reachable = true;
    for (Position at = 0; at < graph_.nodes.size(); ++at) {
      const Node& node = graph_.nodes[at];
      if (marks_[at].is_case) scopes_[marks_[at].outer].case_end = marks_[at].case_end;
      for (Edge& edge : std::span(graph_.edges).subspan(node.first_edge, node.edge_count)) {
        if (const char* broken = Classify(at, edge)) {
          return absl::FailedPreconditionError(
              absl::StrCat("the branch from ", Name(at), " to ", Name(edge.to), " ", broken));
        }
        graph_.nodes[edge.to].reachable |= node.reachable;
      }
      if (const char* broken = CheckBlock(at)) {
        return absl::FailedPreconditionError(absl::StrCat("block ", Name(at), " ", broken));
      }
    }
    return absl::OkStatus();
  }

 private:
  // The exits that are open to the blocks of a construct.
  struct Scope {
    Position loop_header = kNowhere;
    Position switch_merge = kNowhere;  // Unless a loop lies between.
    Position case_end = kNowhere;      // In a switch, of the case being visited.
    bool in_continue = false;          // Of any loop.
  };

  struct Mark {
    uint32_t outer = 0;  // The innermost construct around the block that does not begin with it.
    Position case_end = kNowhere;
    bool is_case = false;
    bool is_declared = false;  // As a merge block, or as another block's continue target.
  };

  std::string Name(Position at) const { return Describe(module_, graph_.nodes[at].block->id); }

  void MarkConstructs() {
    for (uint32_t i = 1; i < graph_.constructs.size(); ++i) {
      const Construct& construct = graph_.constructs[i];
      Scope& scope = scopes_[i] = scopes_[construct.parent];
      if (construct.kind == ConstructKind::kSwitch) scope.switch_merge = construct.end;
      if (construct.kind == ConstructKind::kLoop || construct.kind == ConstructKind::kContinue) {
        const bool is_continue = construct.kind == ConstructKind::kContinue;
        scope.loop_header = graph_.constructs[is_continue ? i - 1 : i].begin;
        scope.switch_merge = kNowhere;
        scope.in_continue |= is_continue;
      }
      if (construct.begin != construct.end) marks_[construct.end].is_declared = true;
    }
    for (Position at = 0; at < graph_.nodes.size(); ++at) {
      const Node& node = graph_.nodes[at];
      marks_[at].outer =
          node.merge == kNowhere ? node.construct : graph_.constructs[node.construct].parent;
    }
  }

  void MarkCases() {
    for (uint32_t i = 1; i < graph_.constructs.size(); ++i) {
      const Construct& construct = graph_.constructs[i];
      if (construct.kind != ConstructKind::kSwitch) continue;
      scopes_[i].case_end = construct.end;
      for (const Edge& edge : graph_.EdgesOf(construct.begin)) {
        marks_[edge.to].is_case |= marks_[edge.to].outer == i;
      }
    }
    for (auto at = static_cast<Position>(marks_.size()); at-- > 0;) {
      Mark& mark = marks_[at];
      if (mark.is_case) mark.case_end = std::exchange(scopes_[mark.outer].case_end, at);
    }
  }

  // Returns the rule that the edge breaks, or null.
  const char* Classify(Position from, Edge& edge) const {
    const auto is = [&edge](EdgeKind kind) {
      edge.kind = kind;
      return nullptr;
    };
    const Position to = edge.to;
    const uint32_t inner = graph_.nodes[from].construct;
    const Construct& construct = graph_.constructs[inner];
    const Scope& scope = scopes_[inner];
    const bool from_switch = construct.kind == ConstructKind::kSwitch && construct.begin == from;
    if (from_switch && to != construct.end && !construct.Contains(to)) {
      return "makes a case of a block outside the switch";
    }

    if (scope.loop_header != kNowhere) {
      const Node& loop = graph_.nodes[scope.loop_header];
      const bool in_continue = from >= loop.continue_target;
      const bool is_last = from + 1 == loop.merge;
      if (to == scope.loop_header) {
        if (!in_continue) return "is a back edge from outside the continue construct";
        if (!is_last) return "is a back edge from before the end of the continue construct";
        return is(EdgeKind::kBack);
      }
      if (to == loop.merge) {
        if (in_continue && !is_last) return "leaves the continue construct before its end";
        return is(EdgeKind::kLoopBreak);
      }
      if (to == loop.continue_target && !in_continue) return is(EdgeKind::kLoopContinue);
    }
    if (to <= from) return "is a back edge, but not to the header of the innermost loop";
    if (to == scope.switch_merge) return is(EdgeKind::kSwitchBreak);
    if (construct.kind == ConstructKind::kIf && to == construct.end) return is(EdgeKind::kIfBreak);
    if (to >= construct.end) return "is an exit that skips a merge block";
    if (marks_[to].outer != inner) return "goes into the middle of a construct";
    if (marks_[to].is_declared) return "bypasses the header that declares its target";
    if (construct.kind == ConstructKind::kSwitch && !from_switch && to >= scope.case_end) {
      if (!marks_[to].is_case) return "goes into the middle of another case";
      if (to != scope.case_end) return "falls through to a case that is not the next";
      return is(EdgeKind::kFallthrough);
    }
    return is(EdgeKind::kForward);
  }

  // Returns the rule that the block's terminator breaks, or null.
  const char* CheckBlock(Position at) const {
    const Node& node = graph_.nodes[at];
    const Construct& construct = graph_.constructs[node.construct];
    const auto edges = graph_.EdgesOf(at);
    if (edges.empty()) {
      return scopes_[node.construct].in_continue ? "ends the function inside a continue construct"
                                                 : nullptr;
    }
    if (node.merge == kNowhere || node.continue_target != kNowhere) {
      if (node.block->terminator->op == spv::Op::OpSwitch) return "is a switch without a merge";
      if (edges.front().to != edges.back().to && edges.front().kind == EdgeKind::kForward &&
          edges.back().kind == EdgeKind::kForward) {
        return "branches two ways without a selection merge";
      }
    }
    if (node.continue_target == at && node.merge != at + 1) {
      return "is its own continue target, but not its loop's only block";
    }
    if (construct.kind == ConstructKind::kContinue && at + 1 == construct.end &&
        edges.front().kind != EdgeKind::kBack && edges.back().kind != EdgeKind::kBack) {
      return "ends a continue construct without a back edge";
    }
    return nullptr;
  }

  const load::Module& module_;
  Graph& graph_;
  std::vector<Scope> scopes_;  // By construct.
  std::vector<Mark> marks_;    // By position.
};

}  // namespace

absl::Status ClassifyEdges(const load::Module& module, Graph& graph) {
  return Classifier(module, graph).Run();
}

}  // namespace spv2wgsl::cfg
