#include <algorithm>

#include "legalize/structurize/plan.h"

namespace spv2wgsl::legalize::structurize {

void RemoveEmptyArms(const Flow& flow, Plan& plan) {
  using Value = FlagStore::Value;
  std::vector<bool> removed(plan.steps.size());
  std::vector<bool> is_loop_exit(plan.steps.size());
  for (const uint32_t index : plan.order) {
    Step& header = plan.steps[index];
    if (header.continue_target != kNone) {
      is_loop_exit[header.merge] = is_loop_exit[header.continue_target] = true;
    }
    if (header.exit != Step::Exit::kOwn || header.merge == kNone) continue;
    const bool is_if = !flow.vertices[header.vertex].is_switch;
    // Null unless the arm is one step that holds no vertex.
    const auto bare_arm = [&](uint32_t target) {
      const Step& arm = plan.steps[target];
      const bool bare =
          target != header.merge && arm.vertex == kNone && arm.exit == Step::Exit::kBranch;
      return bare ? &arm : nullptr;
    };

    for (uint32_t& target : header.targets) {
      const Step* arm = bare_arm(target);
      if (arm == nullptr || arm->targets[0] != header.merge) continue;
      if (!arm->stores.empty() && !is_if) continue;
      for (const FlagStore& store : arm->stores) {
        std::erase_if(header.stores, [&](const FlagStore& s) { return s.flag == store.flag; });
        const bool if_true = &target == header.targets.data();
        header.stores.push_back({store.flag, if_true ? Value::kCondition : Value::kNotCondition});
      }
      removed[target] = true;
      target = header.merge;
    }

    if (std::ranges::all_of(header.targets, [&](uint32_t t) { return t == header.merge; })) {
      header.exit = Step::Exit::kBranch;
      header.targets.resize(1);
      header.merge = kNone;
    } else if (is_if && std::ranges::count(header.targets, header.merge) == 1) {
      // A conditional break or continue needs no construct.
      uint32_t& target = header.targets[header.targets[0] == header.merge ? 1 : 0];
      const Step* arm = bare_arm(target);
      if (arm == nullptr || !arm->stores.empty() || !is_loop_exit[arm->targets[0]]) continue;
      removed[target] = true;
      target = arm->targets[0];
      header.merge = kNone;
    }
  }
  std::erase_if(plan.order, [&](uint32_t index) { return removed[index]; });
}

}  // namespace spv2wgsl::legalize::structurize
