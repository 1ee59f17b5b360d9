#include "legalize/structurize/loops.h"

#include <algorithm>
#include <utility>

namespace spv2wgsl::legalize::structurize {
namespace {

constexpr size_t kMaxAbsorbedVertices = 8;

using Vertices = std::vector<uint32_t>;

class LoopFinder {
 public:
  explicit LoopFinder(Flow& flow) : flow_(flow), states_(flow.vertices.size()) {}

  Forest Run() {
    const cfg::Dominators dominators(flow_.successors);
    const auto reachable = dominators.Subtree(0);
    for (const uint32_t from : reachable) {
      for (uint32_t i = 0; i < flow_.successors[from].size(); ++i) {
        states_[flow_.successors[from][i]].incoming.push_back({from, i});
      }
    }
    forest_.loops.emplace_back();
    forest_.loop_of.resize(flow_.vertices.size());
    members_.emplace_back(reachable.begin(), reachable.end());
    for (uint32_t loop = 0; loop < forest_.loops.size(); ++loop) {
      for (Vertices& cycle : Cycles(loop)) AddLoop(std::move(cycle), loop);
    }
    return std::move(forest_);
  }

 private:
  struct Edge {
    uint32_t from;
    uint32_t index;
  };

  struct State {
    std::vector<Edge> incoming;
    uint32_t number = 0;  // From 1 while on Tarjan's stack; kNone once in a component.
    uint32_t low = 0;
  };

  // Tarjan's algorithm, on a loop without its header.
  std::vector<Vertices> Cycles(uint32_t loop) {
    const Vertices members = std::move(members_[loop]);
    for (const uint32_t v : members)
      states_[v].number = v == forest_.loops[loop].header ? kNone : 0;
    std::vector<Vertices> cycles;
    Vertices open;
    std::vector<Edge> path;
    const auto enter = [&](uint32_t v) {
      open.push_back(v);
      states_[v].number = states_[v].low = static_cast<uint32_t>(open.size());
      path.push_back({v, 0});
    };
    for (const uint32_t root : members) {
      if (states_[root].number == 0) enter(root);
      while (!path.empty()) {
        const uint32_t v = path.back().from;
        const cfg::Neighbours& targets = flow_.successors[v];
        State& state = states_[v];
        if (path.back().index < targets.size()) {
          const uint32_t next = targets[path.back().index++];
          if (forest_.loop_of[next] != loop) continue;
          if (states_[next].number == 0) {
            enter(next);
          } else {
            state.low = std::min(state.low, states_[next].number);
          }
          continue;
        }
        path.pop_back();
        if (state.low < state.number) {
          states_[path.back().from].low = std::min(states_[path.back().from].low, state.low);
          continue;
        }
        Vertices component(open.begin() + state.number - 1, open.end());
        open.resize(state.number - 1);
        for (const uint32_t member : component) states_[member].number = kNone;
        if (component.size() > 1 || std::ranges::count(targets, v) != 0) {
          cycles.push_back(std::move(component));
        }
      }
    }
    return cycles;
  }

  void AddLoop(Vertices members, uint32_t parent) {
    const auto index = static_cast<uint32_t>(forest_.loops.size());
    Loop loop{.parent = parent,
              .depth = forest_.loops[parent].depth + 1,
              .size = static_cast<uint32_t>(members.size())};
    for (const uint32_t v : members) {
      forest_.loop_of[v] = index;
      loop.convergent |= flow_.vertices[v].convergent;
    }
    cfg::Neighbours entries;
    for (const uint32_t v : members) {
      const std::vector<Edge>& incoming = states_[v].incoming;
      const auto from_outside = [&](Edge edge) { return forest_.loop_of[edge.from] != index; };
      // Every inner cycle has a vertex where edges join.
      if (loop.depth == kMaxLoopDepth ? incoming.size() > 1
                                      : std::ranges::any_of(incoming, from_outside)) {
        entries.push_back(v);
      }
    }
    std::sort(entries.begin(), entries.end());
    loop.header = entries.size() == 1 ? entries[0] : AddDispatch(entries, index, parent);
    forest_.loops.push_back(loop);
    members_.push_back(std::move(members));
  }

  uint32_t AddDispatch(const cfg::Neighbours& entries, uint32_t loop, uint32_t parent) {
    const uint32_t selector = flow_.selectors++;
    const uint32_t dispatch = Add(
        {.kind = Vertex::Kind::kDispatch, .selector = selector, .is_switch = true}, entries, loop);
    for (uint32_t i = 0; i < entries.size(); ++i) {
      for (const Edge edge : std::exchange(states_[entries[i]].incoming, {{dispatch, i}})) {
        const uint32_t select =
            Add({.kind = Vertex::Kind::kSelect, .selector = selector, .value = i, .size = 1},
                {dispatch}, forest_.loop_of[edge.from] == loop ? loop : parent);
        flow_.successors[edge.from][edge.index] = select;
      }
    }
    return dispatch;
  }

  // An added vertex is on no cycle that remains to be found.
  uint32_t Add(Vertex vertex, cfg::Neighbours targets, uint32_t loop) {
    states_.emplace_back().number = kNone;
    forest_.loop_of.push_back(loop);
    return flow_.Add(vertex, std::move(targets));
  }

  Flow& flow_;
  Forest forest_;
  std::vector<State> states_;      // By vertex.
  std::vector<Vertices> members_;  // By loop, until its inner loops have been found.
};

// The exits of one loop, by what they lead to.
struct Exits {
  Vertices rejoining;  // Short stretches that go on to shared code.
  Vertices ending;     // Short stretches that end the function.
  bool has_other = false;
};

}  // namespace

Forest FindLoops(Flow& flow) { return LoopFinder(flow).Run(); }

void AbsorbExits(const Flow& flow, const cfg::Dominators& dominators, Forest& forest) {
  std::vector<uint32_t> incoming(flow.vertices.size());
  for (const uint32_t from : dominators.Subtree(0)) {
    for (const uint32_t to : flow.successors[from]) ++incoming[to];
  }
  std::vector<Exits> exits(forest.loops.size());
  for (const uint32_t from : dominators.Subtree(0)) {
    const Loop& loop = forest.loops[forest.loop_of[from]];
    for (const uint32_t to : flow.successors[from]) {
      const bool enters = forest.IsHeader(to) && !dominators.Dominates(to, from);
      const uint32_t depth = forest.loops[forest.loop_of[to]].depth - (enters ? 1 : 0);
      if (depth >= loop.depth) continue;
      const auto stretch = dominators.Subtree(to);
      Exits& found = exits[forest.loop_of[from]];
      // A barrier must wait outside for the invocations that are still looping.
      if (incoming[to] > 1 || stretch.size() > kMaxAbsorbedVertices ||
          std::ranges::any_of(stretch, [&](uint32_t v) {
            return forest.IsHeader(v) || flow.vertices[v].convergent;
          })) {
        found.has_other |= depth + 1 == loop.depth;
        continue;
      }
      const bool rejoins = std::ranges::any_of(stretch, [&](uint32_t v) {
        return std::ranges::any_of(flow.successors[v],
                                   [&](uint32_t next) { return !dominators.Dominates(to, next); });
      });
      (rejoins ? found.rejoining : found.ending).push_back(to);
    }
  }

  const auto size = [&](uint32_t start) {
    uint32_t total = 0;
    for (const uint32_t v : dominators.Subtree(start)) total += flow.vertices[v].size;
    return total;
  };
  for (uint32_t loop = 1; loop < exits.size(); ++loop) {
    auto& [rejoining, ending, has_other] = exits[loop];
    // Leave one stretch to follow the loop, unless something else will.
    if (!has_other && rejoining.size() == 1) {
      rejoining.clear();
    } else if (!has_other && rejoining.empty() && !ending.empty()) {
      ending.erase(std::ranges::max_element(ending, {}, size));
    }
    for (const Vertices* starts : {&rejoining, &ending}) {
      for (const uint32_t start : *starts) {
        for (const uint32_t v : dominators.Subtree(start)) forest.loop_of[v] = loop;
      }
    }
  }
}

}  // namespace spv2wgsl::legalize::structurize
