#include "legalize/kernel/kernel.h"

#include <algorithm>

#include "legalize/kernel/call_graph.h"
#include "legalize/kernel/lowering.h"
#include "legalize/kernel/source.h"
#include "spirv/dead_code.h"
#include "spirv/interfaces.h"

namespace spv2wgsl::legalize {
namespace {

bool Needed(const spirv::Module& module, const Context&) { return IsKernel(module); }

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  Diagnostics& diagnostics = context.diagnostics;
  kernel::Source source(module, diagnostics);
  if (diagnostics.failed()) return nullptr;
  const kernel::CallGraph graph = kernel::FindCalls(source);
  if (diagnostics.failed()) return nullptr;
  if (graph.kernels.empty()) {
    diagnostics.Error("entry-point", nullptr, "the module is a library with no kernel",
                      "Link it with a kernel that calls it.");
    return nullptr;
  }
  kernel::Lowering lowering(source, graph, context.options);
  if (diagnostics.failed()) return nullptr;
  kernel::LowerFunctions(lowering);
  if (diagnostics.failed()) return nullptr;
  // Lowering writes more than is used, such as the wide twins of narrowing.h.
  return spirv::ListInterfaces(
      *spirv::RemoveDeadCode(spirv::Module(lowering.out.Finish()), spirv::Sweep::kEverything));
}

}  // namespace

bool IsKernel(const spirv::Module& module) {
  return std::ranges::any_of(module.entry_points(), [](const spirv::EntryPoint& entry) {
    return entry.model == spv::ExecutionModel::Kernel;
  });
}

constexpr Pass kLowerKernel = {"kernel", Needed, Run};

}  // namespace spv2wgsl::legalize
