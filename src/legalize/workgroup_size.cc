#include "legalize/workgroup_size.h"

#include <algorithm>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize {

bool DefaultWorkgroupSize(const load::Module& module, load::Diagnostics& diagnostics) {
  namespace opt = spvtools::opt;
  const auto is_compute = [](const load::EntryPoint& entry) {
    return entry.model == spv::ExecutionModel::GLCompute;
  };
  const auto is_size = [&](const load::Instruction& global) {
    return global.op != spv::Op::OpVariable &&
           module.Decoration(global.id, spv::Decoration::BuiltIn) ==
               static_cast<uint32_t>(spv::BuiltIn::WorkgroupSize);
  };
  if (std::ranges::none_of(module.entry_points(), is_compute) ||
      std::ranges::any_of(module.globals(), is_size)) {
    return false;
  }

  absl::flat_hash_set<Id> sized;
  for (const load::Instruction& mode : module.execution_modes()) {
    const spv::ExecutionMode kind{mode[1]};
    if (kind == spv::ExecutionMode::LocalSize || kind == spv::ExecutionMode::LocalSizeId) {
      sized.insert(mode[0]);
    }
  }
  bool changed = false;
  for (const load::EntryPoint& entry : module.entry_points()) {
    if (!is_compute(entry) || !sized.insert(entry.function).second) continue;
    diagnostics.Warning(
        "workgroup-size", entry.definition->source,
        "entry point '" + std::string(entry.name) + "' has no workgroup size; it gets 1, 1, 1",
        "declare one with the LocalSize execution mode");
    const opt::Operand one(SPV_OPERAND_TYPE_LITERAL_INTEGER, {1});
    module.context().module()->AddExecutionMode(std::make_unique<opt::Instruction>(
        &module.context(), spv::Op::OpExecutionMode, 0, 0,
        opt::Instruction::OperandList{{SPV_OPERAND_TYPE_ID, {entry.function}},
                                      {SPV_OPERAND_TYPE_EXECUTION_MODE,
                                       {static_cast<uint32_t>(spv::ExecutionMode::LocalSize)}},
                                      one,
                                      one,
                                      one}));
    changed = true;
  }
  return changed;
}

}  // namespace spv2wgsl::legalize
