#include "legalize/producers/kernel/kernels.h"

#include <algorithm>
#include <string>

#include "spirv/call_graph.h"

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;

// The function that `entry` only passes its parameters to, or else `entry`.
uint32_t LookThroughWrapper(const spirv::Module& module, const spirv::CallGraph& calls,
                            uint32_t entry) {
  const spirv::Function& wrapper = module.functions()[entry];
  if (wrapper.blocks.size() != 1 || wrapper.blocks[0].body.size() != 1) return entry;
  for (const spirv::CallGraph::Call& call : calls.CallsIn(entry)) {
    if (calls.CountCallsOf(call.callee) == 1 && !module.functions()[call.callee].blocks.empty() &&
        std::ranges::equal(As<spirv::FunctionCall>(*call.instruction).arguments, wrapper.parameters,
                           {}, {}, &spirv::Instruction::id)) {
      return call.callee;
    }
  }
  return entry;
}

void ReadRequiredSizes(Source& in, const std::vector<Owner>& kernel_of, Kernels& kernels) {
  for (const spirv::Instruction& inst : in.module().execution_modes()) {
    const auto mode = As<spirv::ExecutionMode>(inst);
    const uint32_t function = in.module().IndexOf(mode.function);
    const bool by_id = mode.mode == spv::ExecutionMode::LocalSizeId;
    if (function >= kernel_of.size() || kernel_of[function] == kNoKernel) continue;
    if (!by_id && mode.mode != spv::ExecutionMode::LocalSize) continue;
    auto& size = kernels.all[kernel_of[function]].required_size.emplace();
    for (size_t i = 0; i < std::min(size.size(), mode.operands.size()); ++i) {
      const uint32_t operand = mode.operands[i];
      size[i] = by_id ? static_cast<uint32_t>(in.Integer(operand, true).value_or(1)) : operand;
    }
  }
}

}  // namespace

Kernels FindKernels(Source& in) {
  const spirv::Module& module = in.module();
  const auto functions = module.functions();
  const spirv::CallGraph calls(module);

  Kernels kernels;
  std::vector<Owner> kernel_of(functions.size(), kNoKernel);  // By an entry point's function.
  std::vector<Kernels::Function> reached(functions.size());
  std::vector<uint32_t> roots;
  for (const spirv::EntryPoint& entry : module.entry_points()) {
    in.At(*entry.definition);
    const uint32_t index = module.IndexOf(entry.function);
    if (entry.model != spv::ExecutionModel::Kernel || in[entry.function].op != OpFunction ||
        functions[index].blocks.empty() || calls.CountCallsOf(index) != 0) {
      in.Refuse("A Kernel module's entry point that is not a kernel, or is also called,",
                "compile shaders and kernels as separate modules");
      continue;
    }
    if (kernel_of[index] == kNoKernel) {
      kernel_of[index] = static_cast<Owner>(kernels.all.size());
      const uint32_t root = roots.emplace_back(LookThroughWrapper(module, calls, index));
      kernels.all.emplace_back().function = &functions[root];
      reached[root] = {.owner = kernel_of[index], .is_kernel = true};
    }
    kernels.all[kernel_of[index]].entry_points.push_back(&entry);
  }
  ReadRequiredSizes(in, kernel_of, kernels);

  spirv::CallGraph::Reach reach = calls.From(roots);
  for (const spirv::Instruction* call : reach.recursion) {
    in.At(*call);
    in.Refuse("Recursion", "use a loop, with an array as its stack");
  }
  std::ranges::reverse(reach.functions);
  for (const uint32_t caller : reach.functions) {
    reached[caller].function = &functions[caller];
    kernels.functions.push_back(reached[caller]);
    for (const auto& [call, callee] : calls.CallsIn(caller)) {
      reached[callee].owner = Join(reached[callee].owner, reached[caller].owner);
      if (!functions[callee].blocks.empty()) continue;
      in.At(*call);
      in.Refuse("The imported function '" +
                    std::string(module.Name(functions[callee].definition->id)) + "'",
                "link its definition into the module first; at -O0, clang drops the body of an "
                "`inline` function unless it is `static inline`");
    }
  }
  return kernels;
}

}  // namespace spv2wgsl::legalize::kernel
