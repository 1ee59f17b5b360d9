#include "cfg/edges.h"

#include <optional>
#include <string>

#include "absl/strings/str_cat.h"

namespace spv2wgsl::cfg {
namespace {

class Classifier {
 public:
  Classifier(const spirv::Module& module, Graph& graph)
      : module_(module),
        graph_(graph),
        scopes_(graph.constructs.size()),
        marks_(graph.nodes.size()) {}

  absl::Status Run() {
    MarkConstructs();
    graph_.nodes[0].reachable = true;
    for (Position at = 0; at < graph_.nodes.size(); ++at) {
      const Node& node = graph_.nodes[at];
      if (BeginsCase(at)) scopes_[marks_[at].outer].open_case = &graph_.cases[node.case_index];
      for (Edge& edge : std::span(graph_.edges).subspan(node.first_edge, node.edge_count)) {
        if (const char* broken = Classify(at, edge)) {
          return absl::FailedPreconditionError(
              absl::StrCat("the branch from ", Name(at), " to ", Name(edge.to), " ", broken));
        }
        graph_.nodes[edge.to].reachable |= node.reachable;
        if (edge.kind == EdgeKind::kFallthrough && node.reachable) {
          scopes_[edge.construct].open_case->falls_through = true;
        }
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
    std::optional<ConstructIndex> loop;
    std::optional<ConstructIndex> open_switch;  // The innermost switch, unless a loop lies between.
    Case* open_case = nullptr;                  // In a switch, the one being visited.
    bool in_continue = false;                   // Of any loop.
  };

  struct Mark {
    // The innermost construct around the block that does not begin with it.
    ConstructIndex outer = kWholeFunction;
    bool is_declared = false;  // As a merge block, or as another block's continue target.
  };

  std::string Name(Position at) const { return Describe(module_, graph_.nodes[at].block->id); }

  bool BeginsCase(Position at) const {
    const uint32_t index = graph_.nodes[at].case_index;
    return index != kNoCase && graph_.cases[index].end != at;
  }

  void MarkConstructs() {
    for (ConstructIndex i = 1; i < graph_.constructs.size(); ++i) {
      const Construct& construct = graph_.constructs[i];
      Scope& scope = scopes_[i] = scopes_[construct.parent];
      if (construct.kind == ConstructKind::kSwitch) scope.open_switch = i;
      if (construct.kind == ConstructKind::kLoop || construct.kind == ConstructKind::kContinue) {
        const bool is_continue = construct.kind == ConstructKind::kContinue;
        scope.loop = is_continue ? i - 1 : i;
        scope.open_switch = std::nullopt;
        scope.in_continue |= is_continue;
      }
      if (!construct.IsEmpty()) marks_[construct.end].is_declared = true;
    }
    for (Position at = 0; at < graph_.nodes.size(); ++at) {
      const Node& node = graph_.nodes[at];
      marks_[at].outer =
          node.merge == kNowhere ? node.construct : graph_.constructs[node.construct].parent;
    }
  }

  // Returns the rule that the edge breaks, or null.
  const char* Classify(Position from, Edge& edge) const {
    const auto is = [&edge](EdgeKind kind, ConstructIndex construct) {
      edge.kind = kind;
      edge.construct = construct;
      return nullptr;
    };
    const Position to = edge.to;
    const ConstructIndex inner = graph_.nodes[from].construct;
    const Construct& construct = graph_.constructs[inner];
    const Scope& scope = scopes_[inner];
    const bool from_switch = construct.kind == ConstructKind::kSwitch && construct.begin == from;
    if (from_switch && to != construct.end && !construct.Contains(to)) {
      return "makes a case of a block outside the switch";
    }

    if (scope.loop) {
      const Position header = graph_.constructs[*scope.loop].begin;
      const Node& loop = graph_.nodes[header];
      const bool in_continue = from >= loop.continue_target;
      const bool is_last = from + 1 == loop.merge;
      if (to == header) {
        if (!in_continue) return "is a back edge from outside the continue construct";
        if (!is_last) return "is a back edge from before the end of the continue construct";
        return is(EdgeKind::kBack, *scope.loop);
      }
      if (to == loop.merge) {
        if (in_continue && !is_last) return "leaves the continue construct before its end";
        return is(EdgeKind::kLoopBreak, *scope.loop);
      }
      if (to == loop.continue_target && !in_continue) {
        return is(EdgeKind::kLoopContinue, *scope.loop);
      }
    }
    if (to <= from) return "is a back edge, but not to the header of the innermost loop";
    if (scope.open_switch && to == graph_.constructs[*scope.open_switch].end) {
      return is(EdgeKind::kSwitchBreak, *scope.open_switch);
    }
    if (construct.kind == ConstructKind::kIf && to == construct.end) {
      return is(EdgeKind::kIfBreak, inner);
    }
    if (to >= construct.end) return "is an exit that skips a merge block";
    if (marks_[to].outer != inner) return "goes into the middle of a construct";
    if (marks_[to].is_declared) return "bypasses the header that declares its target";
    if (scope.open_case != nullptr && to >= scope.open_case->end) {
      if (!BeginsCase(to)) return "goes into the middle of another case";
      if (to != scope.open_case->end) return "falls through to a case that is not the next";
      return is(EdgeKind::kFallthrough, inner);
    }
    return is(EdgeKind::kForward, inner);
  }

  // Returns the rule that the block's terminator breaks, or null.
  const char* CheckBlock(Position at) const {
    const Node& node = graph_.nodes[at];
    const Construct& construct = graph_.constructs[node.construct];
    const auto edges = graph_.EdgesOf(at);
    if (node.ending == Ending::kExit) {
      return scopes_[node.construct].in_continue ? "ends the function inside a continue construct"
                                                 : nullptr;
    }
    if (node.merge == kNowhere || node.continue_target != kNowhere) {
      if (node.ending == Ending::kSwitch) return "is a switch without a merge";
      if (node.ending == Ending::kFork && edges.front().kind == EdgeKind::kForward &&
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

  const spirv::Module& module_;
  Graph& graph_;
  std::vector<Scope> scopes_;  // By construct.
  std::vector<Mark> marks_;    // By position.
};

}  // namespace

absl::Status ClassifyEdges(const spirv::Module& module, Graph& graph) {
  return Classifier(module, graph).Run();
}

}  // namespace spv2wgsl::cfg
