#include "interface/planner.h"

#include "absl/container/flat_hash_set.h"
#include "interface/execution_modes.h"
#include "interface/resources.h"
#include "interface/slots.h"
#include "interface/stage_io.h"
#include "target/limits.h"

namespace spv2wgsl::interface {
namespace {

void PlanConstants(Environment& env, const Specialization& specialization, TypeTable& types,
                   Plan& plan) {
  absl::flat_hash_set<uint32_t> declared;
  for (const Id constant : specialization.constants()) {
    const std::optional<uint32_t> spec_id =
        env.module.Decoration(constant, spv::Decoration::SpecId);
    if (!spec_id) continue;
    const uint64_t bits = specialization.Evaluate(constant).value_or(0);
    if (!specialization.IsOpen(constant)) {
      plan.fixed_constants.push_back({constant, bits});
      continue;
    }
    if (!spirv::IsScalarSpecConstant(env.module[constant].op) || !declared.insert(*spec_id).second)
      continue;
    env.at = &env.module[constant];
    const std::string_view name =
        env.Claim(env.module.Name(constant), env.arena.Copy(Cat("constant_", *spec_id)));
    const bool fits = *spec_id <= target::kMaxOverrideId;
    plan.overrides.push_back(
        {name, types.Of(env.module[constant].type), constant, fits ? spec_id : std::nullopt, bits});
    if (fits) continue;
    env.Warning("specialization-id",
                Cat("SpecId ", *spec_id, " is above WGSL's limit of ", target::kMaxOverrideId),
                Cat("set the override by its name, '", name, "'"));
  }
}

}  // namespace

Interface::Interface(Environment& environment, std::span<const cfg::Graph> graphs)
    : env(environment),
      usage(env, graphs),
      specialization(env, usage),
      types(env, usage, specialization) {
  // A call graph that is recursive or incomplete cannot be walked.
  if (usage.entries().empty() || !usage.is_sound()) return;

  // Names are claimed in the order of how much a host depends on them.
  plan.entries.reserve(usage.entries().size());
  for (const EntryUsage& entry : usage.entries())
    plan.entries.push_back({&entry, env.Claim(entry.entry->name, "func"), entry.stage});
  PlanConstants(env, specialization, types, plan);
  PlanResources(env, usage, types, plan);
  for (Entry& entry : plan.entries) {
    PlanStageIo(env, usage, types, entry);
    PlanExecutionModes(env, usage, specialization, entry);
    PlanDrawParameters(env, entry, plan);
  }
  PlanSlots(env.options, plan);
}

}  // namespace spv2wgsl::interface
