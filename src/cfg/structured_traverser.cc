#include "cfg/structured_traverser.h"

#include <algorithm>

namespace spv2wgsl::cfg {
namespace {

constexpr uint32_t kNone = Successors::kNone;
// Marks a stack entry whose successors have been pushed above it.
constexpr uint32_t kExpanded = 1U << 31;

}  // namespace

std::vector<uint32_t> StructuredTraverser::Order() {
  std::vector<uint32_t> order = Walk();
  const bool has_switch = std::any_of(order.begin(), order.end(),
                                      [this](uint32_t b) { return successors_.IsSwitch(b); });
  return has_switch && FindFallthroughs(order) ? Walk() : order;
}

std::vector<uint32_t> StructuredTraverser::Walk() {
  std::vector<uint32_t> order;
  if (successors_.size() == 0) return order;
  order.reserve(successors_.size());
  std::vector<bool> visited(successors_.size());
  stack_.reserve(size_t{successors_.size()} * 3);
  stack_.push_back(0);
  while (!stack_.empty()) {
    const uint32_t top = stack_.back();
    if ((top & kExpanded) != 0) order.push_back(top & ~kExpanded);
    if ((top & kExpanded) != 0 || visited[top]) {
      stack_.pop_back();
      continue;
    }
    visited[top] = true;
    stack_.back() |= kExpanded;
    PushSuccessors(top);
  }
  std::reverse(order.begin(), order.end());
  return order;
}

// Pushes them in the order in which they should be emitted.
void StructuredTraverser::PushSuccessors(uint32_t block) {
  const auto targets = successors_.Of(block);
  if (successors_.IsSwitch(block) && !targets.empty()) {
    const auto for_each_target = [&](auto visit) {
      std::for_each(targets.begin() + 1, targets.end(), visit);
      visit(targets.front());
    };
    for_each_target([&](uint32_t target) { stack_.push_back(target); });
    // Whole chains go on top, and so decide the order.
    for_each_target([&](uint32_t target) {
      if (cases_.empty() || cases_[target].fallen_into) return;
      for (; target != kNone && !cases_[target].listed; target = cases_[target].falls_to) {
        cases_[target].listed = true;
        stack_.push_back(target);
      }
    });
  } else {
    stack_.insert(stack_.end(), targets.begin(), targets.end());
  }
  for (const uint32_t declared :
       {successors_.ContinueTargetOf(block), successors_.MergeOf(block)}) {
    if (declared != kNone) stack_.push_back(declared);
  }
}

// Gives each block the innermost case that it is in, and notes the edges between sibling cases.
bool StructuredTraverser::FindFallthroughs(const std::vector<uint32_t>& order) {
  cases_.assign(successors_.size(), {});
  std::vector<uint32_t> owners(successors_.size(), kNone);
  owners[0] = 0;
  bool found = false;
  for (const uint32_t block : order) {
    const uint32_t owner = owners[block];
    for (const uint32_t next : {successors_.MergeOf(block), successors_.ContinueTargetOf(block)}) {
      if (next != kNone && owners[next] == kNone) owners[next] = owner;
    }
    for (const uint32_t next : successors_.Of(block)) {
      if (owners[next] == kNone) {
        owners[next] = successors_.IsSwitch(block) ? next : owner;
        if (successors_.IsSwitch(block)) cases_[next].header = block;
      } else if (next != owner && cases_[next].header != kNone &&
                 cases_[next].header == cases_[owner].header) {
        cases_[owner].falls_to = next;
        cases_[next].fallen_into = true;
        found = true;
      }
    }
  }
  return found;
}

}  // namespace spv2wgsl::cfg
