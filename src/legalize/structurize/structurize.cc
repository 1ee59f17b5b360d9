#include "legalize/structurize/structurize.h"

#include <algorithm>
#include <string>

#include "legalize/editor.h"
#include "legalize/structurize/flow.h"
#include "legalize/structurize/plan.h"
#include "legalize/structurize/repair.h"
#include "legalize/structurize/rewrite.h"

namespace spv2wgsl::legalize {
namespace {

bool HasConvergentInstruction(const load::Module& module) {
  return std::ranges::any_of(module.functions(), [](const load::Function& function) {
    return std::ranges::any_of(function.blocks, [](const load::Block& block) {
      return std::ranges::any_of(block.body, structurize::IsConvergent, &load::Instruction::op);
    });
  });
}

}  // namespace

void RemoveMerges(const load::Module& module, std::span<const uint32_t> functions) {
  for (const uint32_t index : functions) {
    for (const load::Block& block : module.functions()[index].blocks) {
      if (block.merge != nullptr) Editor::Remove(*block.merge->source);
    }
  }
}

bool Structurize(const load::Module& module, std::span<const uint32_t> functions,
                 load::Diagnostics& diagnostics) {
  Editor editor(module);
  std::vector<opt::Function*> bodies;
  for (opt::Function& function : *module.context().module()) bodies.push_back(&function);
  const bool calls_converge = HasConvergentInstruction(module);
  for (const uint32_t index : functions) {
    const load::Function& view = module.functions()[index];
    opt::Function& function = *bodies[index];
    const absl::StatusOr<cfg::Successors> successors = cfg::Successors::Read(module, view);
    if (!successors.ok()) {
      diagnostics.Error("control-flow", view.definition->source,
                        "invalid control flow: " + std::string(successors.status().message()));
      return false;
    }
    if (!structurize::CheckDominance(function, module, diagnostics)) return false;

    const cfg::Adjacency targets = structurize::DistinctTargets(*successors);
    structurize::Flow flow = structurize::ReadFlow(view, targets, calls_converge);
    const structurize::Plan plan = structurize::MakePlan(flow);
    if (!structurize::Rewrite(flow, plan, targets, function, editor, diagnostics) ||
        !structurize::RepairDominance(function, editor, diagnostics)) {
      return false;
    }
    editor.DeclareVariables(*function.begin());
  }
  editor.Finish();
  return true;
}

}  // namespace spv2wgsl::legalize
