#include "legalize/structurize/plan.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

#include "absl/functional/function_ref.h"
#include "legalize/structurize/loops.h"

namespace spv2wgsl::legalize::structurize {
namespace {

// This deep, all but short stretches move out to their loop's own list, behind a flag. With
// kMaxLoopDepth, that bounds the nesting of the result, and so the recursion here, by a constant.
constexpr size_t kMaxNesting = 16;
constexpr size_t kShortStretch = 8;  // In vertices.
constexpr uint32_t kMaxUpdateInstructions = 6;

class Planner {
 public:
  Planner(const Flow& flow, const Forest& forest, const cfg::Dominators& dominators)
      : flow_(flow),
        forest_(forest),
        dominators_(dominators),
        targets_(flow.vertices.size() + forest.loops.size()) {
    for (const uint32_t from : dominators.Subtree(0)) {
      for (const uint32_t to : flow.successors[from]) ++targets_[TargetOf(from, to)].unmet;
    }
  }

  Plan Run() {
    levels_.emplace_back();
    Enter(NewStep());
    OpenList();
    PlaceVertex(0);
    Drain();
    return std::move(plan_);
  }

 private:
  // Where an edge is taken, and when that was planned.
  struct Site {
    uint32_t step;
    uint32_t time;
  };

  // What edges lead to: a vertex or, after those, the end of a loop's body.
  struct Target {
    uint32_t unmet = 0;
    std::vector<Site> sites;  // Oldest first. These edges are pending until the target is placed.
  };

  // The function, or a loop, that is being planned.
  struct Level {
    uint32_t loop = 0;
    size_t list = 0;
    uint32_t merge = kNone;
    uint32_t continue_target = kNone;
    bool many_back_edges = false;
    size_t outermost_exit = SIZE_MAX;  // The lowest level that an edge from inside goes to.
    size_t pending = 0;                // Edges to this level's targets.
    std::vector<uint32_t> recent;      // Their targets, newest last, among some that are placed.
  };

  // A statement list that is being planned.
  struct List {
    uint32_t start = 0;
    size_t level = 0;
    size_t pending_before = 0;
    bool leaving = false;          // Control from an inner loop is on its way out of this one.
    std::vector<Site> constructs;  // The step that precedes each.
    using Ranked = std::pair<uint32_t, uint32_t>;
    std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> ready;
  };

  uint32_t EndOf(uint32_t loop) const {
    return static_cast<uint32_t>(flow_.vertices.size() + loop);
  }
  bool IsEnd(uint32_t target) const { return target >= flow_.vertices.size(); }

  uint32_t TargetOf(uint32_t from, uint32_t to) const {
    return forest_.IsHeader(to) && dominators_.Dominates(to, from) ? EndOf(forest_.loop_of[to])
                                                                   : to;
  }

  size_t LevelOf(uint32_t target) const {
    if (IsEnd(target)) return forest_.loops[target - EndOf(0)].depth;
    return forest_.loops[forest_.loop_of[target]].depth - (forest_.IsHeader(target) ? 1 : 0);
  }

  bool IsLong(uint32_t target) const {
    return !IsEnd(target) && dominators_.Subtree(target).size() > kShortStretch;
  }

  // The edges that control at the cursor may be following, within this loop.
  size_t Pending() const { return levels_.back().pending - lists_.back().pending_before; }
  bool InOwnList() const { return levels_.back().list + 1 == lists_.size(); }

  uint32_t NewStep() {
    plan_.steps.emplace_back();
    return static_cast<uint32_t>(plan_.steps.size() - 1);
  }

  void Enter(uint32_t step) { plan_.order.push_back(cursor_ = step); }

  void Finish(uint32_t step, Step::Exit exit, cfg::Neighbours targets, uint32_t merge = kNone) {
    plan_.steps[step].exit = exit;
    plan_.steps[step].targets = std::move(targets);
    plan_.steps[step].merge = merge;
  }

  void BranchTo(uint32_t step) {
    Finish(std::exchange(cursor_, kNone), Step::Exit::kBranch, {step});
  }

  void ContinueIn(uint32_t step) {
    BranchTo(step);
    Enter(step);
  }

  void OpenList() {
    List& list = lists_.emplace_back();
    list.start = ++time_;
    list.level = levels_.size() - 1;
    list.pending_before = levels_.back().pending;
  }

  // Returns the step that ends in the construct's header.
  uint32_t OpenConstruct() {
    lists_.back().constructs.push_back({cursor_, ++time_});
    return cursor_;
  }

  void TakeEdge(uint32_t id) {
    Target& target = targets_[id];
    const size_t level = LevelOf(id);
    Level& current = levels_.back();
    --target.unmet;
    // After a `continue` that is not uniform, WGSL takes no later iteration to be uniform.
    if (id == EndOf(current.loop) && current.many_back_edges && !InOwnList() &&
        !forest_.loops[current.loop].convergent) {
      return BranchTo(current.continue_target);
    }
    target.sites.push_back({cursor_, ++time_});
    ++levels_[level].pending;
    levels_[level].recent.push_back(id);
    if (level + 1 < levels_.size()) {
      current.outermost_exit = std::min(current.outermost_exit, level);
      BranchTo(current.merge);
    }
    if (target.unmet != 0 || IsEnd(id)) return;
    size_t home = lists_.size() - 1;
    while (lists_[home].level > level || lists_[home].start > target.sites.front().time) --home;
    if (home >= kMaxNesting && IsLong(id)) home = levels_[level].list;
    lists_[home].ready.emplace(dominators_.Rank(id), id);
  }

  void Arrive(uint32_t id) {
    levels_.back().pending -= targets_[id].sites.size();
    targets_[id].sites.clear();
  }

  // Gives the target a flag that is set if control is bound for it, and starts a test of that.
  uint32_t OpenTest(uint32_t id) {
    const auto flag = static_cast<uint32_t>(plan_.flags.size());
    plan_.flags.push_back(IsEnd(id) ? kNone : id);
    const std::vector<Site>& sites = targets_[id].sites;
    const auto after_first =
        std::ranges::upper_bound(lists_.back().constructs, sites.front().time, {}, &Site::time);
    plan_.steps[std::prev(after_first)->step].stores.push_back({flag, FlagStore::Value::kFalse});
    for (const Site& site : sites) {
      plan_.steps[site.step].stores.push_back({flag, FlagStore::Value::kTrue});
    }
    Arrive(id);
    plan_.steps[cursor_].flag = flag;
    return OpenConstruct();
  }

  // For the only target of this level that is pending in the list.
  void ArriveOrBreak(uint32_t id) {
    if (!std::exchange(lists_.back().leaving, false)) return Arrive(id);
    const uint32_t next = NewStep();
    Finish(OpenTest(id), Step::Exit::kTest, {next, levels_.back().merge});
    Enter(next);
  }

  // If the list's pending edges all have one target, makes them one edge from the cursor.
  void MergePendingEdges() {
    const size_t count = Pending();
    if (count == 0 || lists_.back().leaving) return;
    Level& level = levels_.back();
    while (targets_[level.recent.back()].sites.empty()) level.recent.pop_back();
    std::vector<Site>& sites = targets_[level.recent.back()].sites;
    if (sites.size() < count || sites[sites.size() - count].time < lists_.back().start) return;
    sites.resize(sites.size() - count + 1);
    sites.back().step = cursor_;
    level.pending -= count - 1;
  }

  // Places all that is ready in the innermost list, and all that this makes ready.
  void Drain() {
    List& list = lists_.back();
    for (MergePendingEdges(); !list.ready.empty(); MergePendingEdges()) {
      const uint32_t vertex = list.ready.top().second;
      list.ready.pop();
      if (targets_[vertex].sites.size() == Pending()) {
        ArriveOrBreak(vertex);
        Place(vertex);
      } else {
        PlaceBehindTest(vertex);
      }
    }
    if (cursor_ != kNone && Pending() == 0) {
      list.leaving = false;
      BranchTo(levels_.back().merge);
    }
  }

  // Plans one arm of a construct. Returns its first step, and sets `merges` if it ends in `merge`.
  uint32_t Arm(uint32_t merge, bool& merges, absl::FunctionRef<void()> begin) {
    const uint32_t first = NewStep();
    Enter(first);
    OpenList();
    begin();
    Drain();
    const bool leaving = lists_.back().leaving;
    lists_.pop_back();
    lists_.back().leaving |= leaving;
    if (cursor_ != kNone) {
      merges = true;
      BranchTo(merge);
    }
    return first;
  }

  void PlaceBehindTest(uint32_t vertex) {
    List& list = lists_.back();
    const uint32_t header = OpenTest(vertex);
    const uint32_t other = list.ready.empty() ? kNone : list.ready.top().second;
    const bool either_or =
        other != kNone && !list.leaving && targets_[other].sites.size() == Pending();
    const uint32_t merge = NewStep();
    bool merges = false;
    if (either_or) list.ready.pop();
    cfg::Neighbours arms = {Arm(merge, merges, [&] { Place(vertex); }), merge};
    if (either_or && merges) {
      Arrive(other);
      arms[1] = Arm(merge, merges, [&] { Place(other); });
    } else if (either_or) {
      list.ready.emplace(dominators_.Rank(other), other);
    }
    Finish(header, Step::Exit::kTest, std::move(arms), merge);
    Enter(merge);
  }

  void Place(uint32_t vertex) {
    forest_.IsHeader(vertex) ? PlaceLoop(vertex) : PlaceVertex(vertex);
  }

  void PlaceLoop(uint32_t vertex) {
    const uint32_t loop = forest_.loop_of[vertex];
    const uint32_t header = NewStep();
    const uint32_t continue_target = NewStep();
    const uint32_t merge = NewStep();
    OpenConstruct();
    ContinueIn(header);
    ContinueIn(NewStep());
    plan_.steps[header].merge = merge;
    plan_.steps[header].continue_target = continue_target;

    Level& level = levels_.emplace_back();
    level.loop = loop;
    level.list = lists_.size();
    level.merge = merge;
    level.continue_target = continue_target;
    level.many_back_edges = targets_[EndOf(loop)].unmet > 1;
    OpenList();
    PlaceVertex(vertex);
    Drain();
    if (cursor_ != kNone) {
      ArriveOrBreak(EndOf(loop));
      BranchTo(continue_target);
    }
    Enter(continue_target);
    BranchTo(header);
    const size_t outermost_exit = level.outermost_exit;
    lists_.pop_back();
    levels_.pop_back();

    Enter(merge);
    if (outermost_exit == SIZE_MAX) cursor_ = kNone;
    if (outermost_exit + 1 < levels_.size() && cursor_ != kNone) {
      lists_.back().leaving = true;
      levels_.back().outermost_exit = std::min(levels_.back().outermost_exit, outermost_exit);
    }
  }

  // Whether the vertex can be the third part of a `for`.
  bool IsUpdate(uint32_t vertex) const {
    const Level& level = levels_.back();
    const cfg::Neighbours& successors = flow_.successors[vertex];
    return InOwnList() && !level.many_back_edges && forest_.loops[level.loop].size > 2 &&
           successors.size() == 1 && TargetOf(vertex, successors[0]) == EndOf(level.loop) &&
           flow_.vertices[vertex].size <= kMaxUpdateInstructions &&
           !flow_.vertices[vertex].convergent;
  }

  void PlaceVertex(uint32_t vertex) {
    if (IsUpdate(vertex)) {
      plan_.steps[levels_.back().continue_target].vertex = vertex;
      return BranchTo(levels_.back().continue_target);
    }
    if (plan_.steps[cursor_].vertex != kNone) ContinueIn(NewStep());
    plan_.steps[cursor_].vertex = vertex;
    const cfg::Neighbours& successors = flow_.successors[vertex];
    if (successors.empty()) return Finish(std::exchange(cursor_, kNone), Step::Exit::kOwn, {});
    if (successors.size() == 1) return TakeEdge(TargetOf(vertex, successors[0]));
    PlaceArms(vertex);
  }

  // Breaks come first, then continues, then the arms that hold the least.
  size_t Weight(uint32_t from, uint32_t id) const {
    if (LevelOf(id) + 1 < levels_.size()) return 0;
    if (IsEnd(id)) return levels_.back().many_back_edges ? 1 : SIZE_MAX;
    if (!dominators_.Dominates(from, id)) return 2;
    return 2 * dominators_.Subtree(id).size() + (flow_.vertices[id].size != 0 ? 1 : 0);
  }

  // If no other arm comes back, the last one follows the construct: `if (c) { return; } rest`.
  void PlaceArms(uint32_t vertex) {
    const cfg::Neighbours& successors = flow_.successors[vertex];
    const auto target = [&](uint32_t i) { return TargetOf(vertex, successors[i]); };
    std::vector<uint32_t> order(successors.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return Weight(vertex, target(i)); });

    const uint32_t header = OpenConstruct();
    const uint32_t merge = NewStep();
    cfg::Neighbours arms(successors.size(), merge);
    bool merges = false;
    uint32_t following = kNone;
    for (const uint32_t i : order) {
      if (i == order.back() && !merges &&
          (!flow_.vertices[vertex].is_switch || IsLong(target(i)))) {
        following = target(i);
      } else {
        arms[i] = Arm(merge, merges, [&] { TakeEdge(target(i)); });
      }
    }
    Finish(header, Step::Exit::kOwn, std::move(arms), merge);
    Enter(merge);
    if (following != kNone) {
      TakeEdge(following);
    } else if (!merges) {
      cursor_ = kNone;
    }
  }

  const Flow& flow_;
  const Forest& forest_;
  const cfg::Dominators& dominators_;
  std::vector<Target> targets_;
  std::deque<Level> levels_;
  std::deque<List> lists_;
  Plan plan_;
  uint32_t cursor_ = kNone;  // The step that is being filled; kNone where no control arrives.
  uint32_t time_ = 0;
};

}  // namespace

Plan MakePlan(Flow& flow) {
  Forest forest = FindLoops(flow);
  const cfg::Dominators dominators(flow.successors);
  AbsorbExits(flow, dominators, forest);
  Plan plan = Planner(flow, forest, dominators).Run();
  RemoveEmptyArms(flow, plan);
  return plan;
}

}  // namespace spv2wgsl::legalize::structurize
