#include "legalize/structurize/structurize.h"

#include <algorithm>
#include <string>

#include "legalize/structurize/flow.h"
#include "legalize/structurize/plan.h"
#include "legalize/structurize/repair.h"
#include "legalize/structurize/rewrite.h"
#include "spirv/classes.h"
#include "spirv/rewriter.h"

namespace spv2wgsl::legalize {
namespace {

bool Needed(const spirv::Module&, const Context& context) { return !context.unstructured.empty(); }

std::unique_ptr<spirv::Module> RemoveMerges(const spirv::Module& module, Context& context) {
  spirv::Rewriter out(module);
  for (const uint32_t index : context.unstructured) {
    for (spirv::Rewriter::Block* block : out.functions()[index].blocks) {
      if (spirv::IsMerge(block->AfterBody().op)) block->AfterBody().Remove();
    }
  }
  return out.Finish();
}

std::unique_ptr<spirv::Module> Structurize(const spirv::Module& module, Context& context) {
  Diagnostics& diagnostics = context.diagnostics;
  spirv::Rewriter out(module);
  const bool calls_converge = std::ranges::any_of(module.instructions(), structurize::IsConvergent,
                                                  &spirv::Instruction::op);
  for (const uint32_t index : context.unstructured) {
    const spirv::Function& view = module.functions()[index];
    spirv::Rewriter::Function& function = out.functions()[index];
    out.cursor = {.function = &function, .origin = function.definition.origin};
    const absl::StatusOr<cfg::Successors> successors = cfg::Successors::Read(module, view);
    if (!successors.ok()) {
      diagnostics.Error("control-flow", view.definition->origin,
                        "invalid control flow: " + std::string(successors.status().message()));
      return nullptr;
    }
    if (!structurize::CheckDominance(function, out, diagnostics)) return nullptr;

    const cfg::Adjacency targets = structurize::DistinctTargets(*successors);
    structurize::Flow flow = structurize::ReadFlow(view, targets, calls_converge);
    const structurize::Plan plan = structurize::MakePlan(flow);
    if (!structurize::Rewrite(flow, plan, targets, function, out, diagnostics) ||
        !structurize::RepairDominance(function, out, diagnostics)) {
      return nullptr;
    }
  }
  return out.Finish();
}

}  // namespace

constexpr Pass kRemoveMerges = {"remove-merges", Needed, RemoveMerges};
constexpr Pass kStructurize = {"structurize", Needed, Structurize};

}  // namespace spv2wgsl::legalize
