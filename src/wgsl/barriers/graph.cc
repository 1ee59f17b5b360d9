#include "wgsl/barriers/graph.h"

namespace spv2wgsl::wgsl {
namespace {

constexpr size_t kWorkPerStatement = 256;

// Edges, found by the node at one of their ends.
class Adjacency {
 public:
  Adjacency(size_t nodes, std::span<const std::pair<Node, Node>> edges, bool reversed)
      : starts_(nodes + 1), neighbours_(edges.size()) {
    for (const auto& [from, to] : edges) ++starts_[reversed ? to : from];
    for (size_t i = 1; i <= nodes; ++i) starts_[i] += starts_[i - 1];
    for (const auto& [from, to] : edges) {
      neighbours_[--starts_[reversed ? to : from]] = reversed ? from : to;
    }
  }

  std::span<const Node> Of(Node node) const {
    return std::span(neighbours_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<Node> neighbours_;
};

}  // namespace

Node Graph::Add(Sources sources) {
  sources_.push_back(sources);
  return static_cast<Node>(sources_.size() - 1);
}

Node Graph::AddAfter(Node other) {
  const Node node = Add();
  Depend(node, other);
  return node;
}

void Graph::Depend(Node node, Node on) {
  if (on != kUniformNode && on != node) edges_.emplace_back(node, on);
}

Node Graph::Both(Node a, Node b) {
  if (a == kUniformNode || a == b) return b;
  if (b == kUniformNode) return a;
  const Node node = AddAfter(a);
  Depend(node, b);
  return node;
}

void Graph::Solve() {
  const Adjacency dependents(sources_.size(), edges_, /*reversed=*/true);
  std::vector<Node> pending;
  for (Node node = 0; node < sources_.size(); ++node) {
    if (sources_[node] != 0) pending.push_back(node);
  }
  // A node returns to the list only when it gains a bit.
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    for (const Node dependent : dependents.Of(node)) {
      if ((sources_[node] & ~sources_[dependent]) == 0) continue;
      sources_[dependent] |= sources_[node];
      pending.push_back(dependent);
    }
  }
}

std::vector<bool> Graph::Reach(std::vector<Node> roots) const {
  const Adjacency dependencies(sources_.size(), edges_, /*reversed=*/false);
  std::vector<bool> reached(sources_.size());
  while (!roots.empty()) {
    const Node node = roots.back();
    roots.pop_back();
    if (reached[node]) continue;
    reached[node] = true;
    roots.insert(roots.end(), dependencies.Of(node).begin(), dependencies.Of(node).end());
  }
  return reached;
}

Variables::Variables(Graph& graph, size_t variables, size_t statements)
    : graph_(graph),
      current_(variables, kUniformNode),
      seen_(variables),
      budget_(kWorkPerStatement * (variables + statements + 256)),
      gave_up_(graph.Add()) {}

bool Variables::Spend(size_t work) {
  if (work < budget_) {
    budget_ -= work;
    return true;
  }
  if (std::exchange(budget_, 0) != 0) graph_.Depend(gave_up_, kVaryingNode);
  return false;
}

void Variables::Set(uint32_t variable, Node node) {
  if (current_[variable] != node) log_.emplace_back(variable, current_[variable]);
  current_[variable] = node;
}

template <typename Visit>
void Variables::ForEachChange(size_t mark, const Visit& visit) {
  const size_t end = log_.size();
  if (!Spend(end - mark)) return;
  ++sweep_;
  for (size_t i = mark; i < end; ++i) {
    const auto [variable, before] = log_[i];
    if (std::exchange(seen_[variable], sweep_) != sweep_) visit(variable, before);
  }
}

void Variables::Rewind(size_t mark) {
  ForEachChange(mark, [&](uint32_t variable, Node before) { Set(variable, before); });
}

void Variables::Arrive(Join& join) {
  if (std::exchange(join.reached, true)) {
    ForEachChange(join.mark, [&](uint32_t variable, Node before) {
      if (before == current_[variable]) return;
      const auto [entry, is_new] = join.merged.try_emplace(variable);
      if (is_new) entry->second = graph_.AddAfter(before);
      graph_.Depend(entry->second, current_[variable]);
    });
  }
  join.mark = Mark();
}

void Variables::Resume(const Join& join) {
  if (!join.reached) return;
  Rewind(join.mark);
  for (const auto& [variable, node] : join.merged) Set(variable, node);
}

Variables::Carried Variables::EnterLoop(std::span<const uint32_t> written) {
  Carried carried;
  if (!Spend(written.size())) return carried;
  ++sweep_;
  for (const uint32_t variable : written) {
    if (std::exchange(seen_[variable], sweep_) == sweep_) continue;
    const Node head = graph_.AddAfter(current_[variable]);
    graph_.Depend(head, gave_up_);
    Set(variable, head);
    carried.emplace_back(variable, head);
  }
  return carried;
}

void Variables::RepeatLoop(const Carried& carried) {
  for (const auto& [variable, head] : carried) graph_.Depend(head, current_[variable]);
}

}  // namespace spv2wgsl::wgsl
