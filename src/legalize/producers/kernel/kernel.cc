#include "legalize/producers/kernel/kernel.h"

#include <algorithm>

#include "legalize/producers/kernel/kernels.h"
#include "legalize/producers/kernel/lowering.h"
#include "legalize/producers/kernel/source.h"
#include "spirv/dead_code.h"
#include "spirv/interfaces.h"
#include "spirv/words.h"

namespace spv2wgsl::legalize {
namespace {

// OpCopyLogical, and OpSelect of composites, came with SPIR-V 1.4.
constexpr uint32_t kVersion = spirv::VersionWord(4);

bool Needed(const spirv::Module& module, const Context&) { return IsKernel(module); }

std::unique_ptr<spirv::Module> Run(const spirv::Module& module, Context& context) {
  Diagnostics& diagnostics = context.diagnostics;
  // The ids go on from the input's, so that a message cannot confuse the two.
  Builder out(kVersion, module.bound());
  kernel::Source source(module, diagnostics, out.cursor.origin);
  if (diagnostics.failed()) return nullptr;
  const kernel::Kernels kernels = kernel::FindKernels(source);
  if (diagnostics.failed()) return nullptr;
  if (kernels.all.empty()) {
    diagnostics.Error("entry-point", nullptr, "the module is a library with no kernel",
                      "link it with a kernel that calls it");
    return nullptr;
  }
  source.At(*kernels.all[0].entry_points[0]->definition);
  out.Require(spv::Capability::Shader);
  out.Declare(spv::Op::OpMemoryModel, 0,
              {spirv::Word(spv::AddressingModel::Logical), spirv::Word(spv::MemoryModel::GLSL450)});
  kernel::Lowering lowering(source, out, kernels, context.options);
  if (diagnostics.failed()) return nullptr;
  kernel::LowerFunctions(lowering);
  if (diagnostics.failed()) return nullptr;
  // Lowering writes more than is used, such as the wide twins of narrowing.h.
  return spirv::ListInterfaces(*spirv::RemoveDeadCode(*out.Finish(), spirv::Sweep::kEverything));
}

}  // namespace

bool IsKernel(const spirv::Module& module) {
  return std::ranges::any_of(module.entry_points(), [](const spirv::EntryPoint& entry) {
    return entry.model == spv::ExecutionModel::Kernel;
  });
}

constexpr Pass kLowerKernel = {"kernel", Needed, Run};

}  // namespace spv2wgsl::legalize
