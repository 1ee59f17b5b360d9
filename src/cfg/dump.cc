#include "cfg/dump.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace spv2wgsl::cfg {
namespace {

const char* NameOf(ConstructKind kind) {
  constexpr const char* kNames[] = {"function", "if", "switch", "loop", "continue"};
  return kNames[static_cast<size_t>(kind)];
}

const char* NameOf(EdgeKind kind) {
  constexpr const char* kNames[] = {"back",     "loop-break",  "loop-continue", "switch-break",
                                    "if-break", "fallthrough", "forward"};
  return kNames[static_cast<size_t>(kind)];
}

std::string FunctionName(const spirv::Module& module, size_t index) {
  return Describe(module, module.functions()[index].definition->id);
}

bool HasArms(const Node& node) { return node.reachable && node.ending == Ending::kFork; }

std::string Interval(Position begin, Position end) {
  return absl::StrCat("[", begin, ", ", end, ")");
}

// The arms or the cases of the block at `at`, or nothing.
std::string DescribeChoice(const Graph& graph, Position at) {
  const Node& node = graph.nodes[at];
  std::string out;
  if (HasArms(node)) {
    const Fork& fork = node.fork;
    const char* const sides[] = {"true ", "false "};
    absl::StrAppend(&out, "arms: ", sides[fork.first_edge], Interval(at + 1, fork.second), ", ",
                    sides[1 - fork.first_edge], Interval(fork.second, fork.join));
    if (fork.bypass) absl::StrAppend(&out, "; bypass to ", fork.bypass->to);
  }
  const char* separator = "cases: ";
  for (const Case& each : graph.CasesOf(graph.constructs[node.heads])) {
    absl::StrAppend(&out, separator, Interval(each.begin, each.end));
    separator = each.falls_through ? " into " : ", ";
  }
  return out;
}

// Calls `open` and `close` around the blocks of each construct that has any, but the function's.
template <typename Open, typename Visit, typename Close>
void WalkNested(const Graph& graph, Open open, Visit visit, Close close) {
  uint32_t current = 0;
  std::vector<uint32_t> entered;
  for (Position at = 0; at < graph.nodes.size(); ++at) {
    for (; !graph.constructs[current].Contains(at); current = graph.constructs[current].parent) {
      close();
    }
    for (uint32_t c = graph.nodes[at].construct; c != current; c = graph.constructs[c].parent) {
      entered.push_back(c);
    }
    for (; !entered.empty(); entered.pop_back()) open(current = entered.back());
    visit(at);
  }
}

std::string Quoted(const std::string& text) {
  return absl::StrCat("\"", absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"");
}

}  // namespace

std::string DumpText(const spirv::Module& module, std::span<const Graph> graphs) {
  std::string out;
  for (size_t f = 0; f < graphs.size(); ++f) {
    const Graph& graph = graphs[f];
    const auto name = [&](Position at) { return Describe(module, graph.nodes[at].block->id); };
    absl::StrAppend(&out, "function ", FunctionName(module, f), "\n");
    std::string indent = "  ";
    const auto open = [&](uint32_t index) {
      const Construct& c = graph.constructs[index];
      absl::StrAppend(&out, indent, NameOf(c.kind), " ", Interval(c.begin, c.end), "\n");
      indent += "  ";
    };
    const auto visit = [&](Position at) {
      const Node& node = graph.nodes[at];
      absl::StrAppend(&out, indent, at, ": ", name(at), node.reachable ? "" : " (unreachable)");
      const char* separator = " -> ";
      for (const Edge& edge : graph.EdgesOf(at)) {
        absl::StrAppend(&out, std::exchange(separator, ", "), name(edge.to), " ",
                        NameOf(edge.kind));
      }
      if (node.edge_count == 0) out.append(" ").append(spirv::NameOf(node.block->terminator->op));
      out += '\n';
      const std::string choice = DescribeChoice(graph, at);
      if (!choice.empty()) absl::StrAppend(&out, indent, "   ", choice, "\n");
    };
    WalkNested(graph, open, visit, [&] { indent.resize(indent.size() - 2); });
  }
  return out;
}

std::string DumpGraphviz(const spirv::Module& module, std::span<const Graph> graphs) {
  std::string out = "digraph cfg {\nnode [shape=box];\n";
  for (size_t f = 0; f < graphs.size(); ++f) {
    const Graph& graph = graphs[f];
    const auto id = [&](Position at) { return graph.nodes[at].block->id; };
    const auto cluster = [&](uint32_t index, const std::string& label) {
      absl::StrAppend(&out, "subgraph cluster_", f, "_", index, " {\nlabel=", Quoted(label), ";\n");
    };
    const auto visit = [&](Position at) {
      const std::string choice = DescribeChoice(graph, at);
      absl::StrAppend(&out, "b", id(at),
                      " [label=", Quoted(absl::StrCat(at, ": ", Describe(module, id(at)))),
                      choice.empty() ? "" : ", xlabel=" + Quoted(choice),
                      graph.nodes[at].reachable ? "" : ", style=dashed", "];\n");
    };
    cluster(0, FunctionName(module, f));
    WalkNested(
        graph, [&](uint32_t index) { cluster(index, NameOf(graph.constructs[index].kind)); }, visit,
        [&] { out += "}\n"; });
    out += "}\n";
    for (Position at = 0; at < graph.nodes.size(); ++at) {
      for (const Edge& edge : graph.EdgesOf(at)) {
        absl::StrAppend(&out, "b", id(at), " -> b", id(edge.to), " [label=\"", NameOf(edge.kind),
                        edge.kind == EdgeKind::kBack ? "\", constraint=false];\n" : "\"];\n");
      }
    }
  }
  return out + "}\n";
}

std::string DumpJson(const spirv::Module& module, std::span<const Graph> graphs) {
  using nlohmann::json;
  json functions = json::array();
  for (size_t f = 0; f < graphs.size(); ++f) {
    const Graph& graph = graphs[f];
    json blocks = json::array();
    json constructs = json::array();
    json edges = json::array();
    for (Position at = 0; at < graph.nodes.size(); ++at) {
      const Node& node = graph.nodes[at];
      json block = {{"id", node.block->id},
                    {"name", Describe(module, node.block->id)},
                    {"construct", node.construct},
                    {"reachable", node.reachable},
                    {"nextReachable", node.next_reachable},
                    {"terminator", spirv::NameOf(node.block->terminator->op)}};
      if (node.merge != kNowhere) block["merge"] = node.merge;
      if (node.continue_target != kNowhere) block["continue"] = node.continue_target;
      if (HasArms(node)) {
        const Fork& fork = node.fork;
        block["fork"] = {
            {"firstEdge", fork.first_edge}, {"second", fork.second}, {"join", fork.join}};
        if (fork.bypass) block["fork"]["bypass"] = fork.bypass->to;
      }
      blocks.push_back(std::move(block));
      for (const Edge& edge : graph.EdgesOf(at)) {
        edges.push_back({{"from", at},
                         {"to", edge.to},
                         {"kind", NameOf(edge.kind)},
                         {"construct", edge.construct}});
      }
    }
    for (const Construct& c : graph.constructs) {
      constructs.push_back(
          {{"kind", NameOf(c.kind)}, {"begin", c.begin}, {"end", c.end}, {"parent", c.parent}});
      for (const Case& each : graph.CasesOf(c)) {
        constructs.back()["cases"].push_back(
            {{"begin", each.begin}, {"end", each.end}, {"fallsThrough", each.falls_through}});
      }
    }
    functions.push_back({{"id", module.functions()[f].definition->id},
                         {"name", FunctionName(module, f)},
                         {"blocks", std::move(blocks)},
                         {"constructs", std::move(constructs)},
                         {"edges", std::move(edges)}});
  }
  return json{{"functions", std::move(functions)}}.dump() + "\n";
}

}  // namespace spv2wgsl::cfg
