#include "legalize/producers/workgroup_size.h"

#include <algorithm>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "spirv/rewriter.h"
#include "spirv/views.h"

namespace spv2wgsl::legalize {
namespace {

// One for each function.
std::vector<const spirv::EntryPoint*> WithoutSize(const spirv::Module& module) {
  absl::flat_hash_set<Id> sized;
  for (const spirv::Instruction& inst : module.execution_modes()) {
    const auto mode = spirv::As<spirv::ExecutionMode>(inst);
    if (mode.mode == spv::ExecutionMode::LocalSize ||
        mode.mode == spv::ExecutionMode::LocalSizeId) {
      sized.insert(mode.function);
    }
  }
  std::vector<const spirv::EntryPoint*> entries;
  for (const spirv::EntryPoint& entry : module.entry_points()) {
    if (entry.model == spv::ExecutionModel::GLCompute && sized.insert(entry.function).second) {
      entries.push_back(&entry);
    }
  }
  return entries;
}

bool Needed(const spirv::Module& module, const Context&) {
  const auto is_size = [&](const spirv::Instruction& global) {
    return global.op != spv::Op::OpVariable &&
           module.Decoration(global.id, spv::Decoration::BuiltIn) ==
               spirv::Word(spv::BuiltIn::WorkgroupSize);
  };
  return !WithoutSize(module).empty() && std::ranges::none_of(module.globals(), is_size);
}

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  spirv::Rewriter out(module);
  for (const spirv::EntryPoint* entry : WithoutSize(module)) {
    out.cursor.origin = entry->definition->origin;
    context.diagnostics.Warning(
        "workgroup-size", entry->definition->origin,
        "entry point '" + std::string(entry->name) + "' has no workgroup size; it gets 1, 1, 1",
        "declare one with the LocalSize execution mode");
    out.Declare(spv::Op::OpExecutionMode, 0,
                {entry->function, spirv::Word(spv::ExecutionMode::LocalSize), 1, 1, 1});
  }
  return out.Finish();
}

}  // namespace

constexpr Pass kDefaultWorkgroupSize = {"workgroup-size", Needed, Run};

}  // namespace spv2wgsl::legalize
