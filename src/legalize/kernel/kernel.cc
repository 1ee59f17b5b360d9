#include "legalize/kernel/kernel.h"

#include <string>
#include <vector>

#include "legalize/kernel/call_graph.h"
#include "legalize/kernel/lowering.h"
#include "legalize/kernel/passes.h"
#include "legalize/kernel/source.h"
#include "source/opt/build_module.h"
#include "source/opt/ir_context.h"

namespace spv2wgsl::legalize {
namespace {

// The shader's words, or none after an error.
std::vector<uint32_t> Lower(spvtools::opt::IRContext& context, const Options& options,
                            load::Diagnostics& diagnostics) {
  const load::Module module(context);
  kernel::Source source(module, diagnostics);
  if (diagnostics.failed()) return {};
  const kernel::CallGraph graph = kernel::FindCalls(source);
  if (diagnostics.failed()) return {};
  if (graph.kernels.empty()) {
    diagnostics.Error("entry-point", nullptr, "the module is a library with no kernel",
                      "Link it with a kernel that calls it.");
    return {};
  }
  kernel::Lowering lowering(source, graph, options);
  if (diagnostics.failed()) return {};
  kernel::LowerFunctions(lowering);
  if (diagnostics.failed()) return {};
  return lowering.out.Finish();
}

}  // namespace

bool RepairKernel(spvtools::opt::IRContext& context, load::Diagnostics& diagnostics) {
  context.module()->ForEachInst([&](const spvtools::opt::Instruction* instruction) {
    if (instruction->opcode() == spv::Op::OpFunctionPointerCallINTEL ||
        instruction->opcode() == spv::Op::OpConstantFunctionPointerINTEL) {
      diagnostics.Unsupported(instruction, "A function pointer",
                              "Call each function by name, from a switch.");
    }
  });
  kernel::Repair(context);
  return !diagnostics.failed();
}

bool LowerKernel(std::unique_ptr<spvtools::opt::IRContext>& context, const Options& options,
                 load::Diagnostics& diagnostics) {
  if (!kernel::ExpandConstantExpressions(*context)) {
    diagnostics.Error("limit", nullptr, "too many functions use too long a constant expression",
                      "Compute the value in the kernel.");
    return false;
  }
  const std::vector<uint32_t> words = Lower(*context, options, diagnostics);
  if (words.empty()) return false;

  std::string problem;
  auto shader = spvtools::BuildModule(
      SPV_ENV_VULKAN_1_3,
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
        problem = message;
      },
      words.data(), words.size());
  if (shader == nullptr) {
    diagnostics.Error("invalid", nullptr, "the Kernel module cannot be made a shader: " + problem);
    return false;
  }
  shader->SetMessageConsumer(context->consumer());
  kernel::RemoveDeadCode(*shader);
  context = std::move(shader);
  return true;
}

}  // namespace spv2wgsl::legalize
