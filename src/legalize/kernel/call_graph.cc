#include "legalize/kernel/call_graph.h"

#include <algorithm>
#include <string>

namespace spv2wgsl::legalize::kernel {
namespace {

using enum spv::Op;
using Calls = std::vector<const spirv::Instruction*>;

bool OnlyForwards(const spirv::Function& function) {
  if (function.blocks.size() != 1 || function.blocks[0].body.size() != 1) return false;
  const spirv::Instruction& call = function.blocks[0].body[0];
  return call.op == OpFunctionCall &&
         std::ranges::equal(call.From(1), function.parameters, {}, {}, &spirv::Instruction::id);
}

void ReadRequiredSizes(Source& in, const std::vector<Owner>& kernel_of, CallGraph& graph) {
  for (const spirv::Instruction& mode : in.module().execution_modes()) {
    const uint32_t function = in.module().IndexOf(mode[0]);
    const auto kind = static_cast<spv::ExecutionMode>(mode[1]);
    const bool by_id = kind == spv::ExecutionMode::LocalSizeId;
    if (function >= kernel_of.size() || kernel_of[function] == kNoKernel) continue;
    if (!by_id && kind != spv::ExecutionMode::LocalSize) continue;
    auto& size = graph.kernels[kernel_of[function]].required_size.emplace();
    for (uint32_t i = 0; i < 3; ++i) {
      size[i] =
          by_id ? static_cast<uint32_t>(in.Integer(mode[2 + i], true).value_or(1)) : mode[2 + i];
    }
  }
}

}  // namespace

CallGraph FindCalls(Source& in) {
  const spirv::Module& module = in.module();
  const auto functions = module.functions();
  const auto callee = [&](const spirv::Instruction* call) { return module.IndexOf((*call)[0]); };
  std::vector<Calls> calls(functions.size());
  std::vector<uint32_t> callers(functions.size());
  for (size_t i = 0; i < functions.size(); ++i) {
    for (const spirv::Block& block : functions[i].blocks) {
      for (const spirv::Instruction& instruction : block.body) {
        if (instruction.op != OpFunctionCall || in[instruction[0]].op != OpFunction) continue;
        calls[i].push_back(&instruction);
        ++callers[callee(&instruction)];
      }
    }
  }

  CallGraph graph;
  std::vector<Owner> kernel_of(functions.size(), kNoKernel);
  std::vector<CallGraph::Node> nodes(functions.size());
  enum class Visit : uint8_t { kNotYet, kOpen, kDone };
  std::vector<Visit> visits(functions.size());
  std::vector<uint32_t> post_order;
  for (const spirv::EntryPoint& entry : module.entry_points()) {
    in.At(*entry.definition);
    uint32_t root = module.IndexOf(entry.function);
    if (entry.model != spv::ExecutionModel::Kernel || in[entry.function].op != OpFunction ||
        functions[root].blocks.empty() || callers[root] != 0) {
      in.Refuse("A Kernel module's entry point that is not a kernel, or is also called,",
                "Compile shaders and kernels as separate modules.");
      continue;
    }
    if (kernel_of[root] != kNoKernel) {
      graph.kernels[kernel_of[root]].names.push_back(entry.name);
      continue;
    }
    const Owner kernel = kernel_of[root] = static_cast<Owner>(graph.kernels.size());
    if (calls[root].size() == 1 && OnlyForwards(functions[root])) {
      const uint32_t inner = callee(calls[root][0]);
      if (callers[inner] == 1 && !functions[inner].blocks.empty()) root = inner;
    }
    graph.kernels.push_back({&functions[root], {entry.name}, std::nullopt});
    nodes[root].owner = kernel;
    nodes[root].is_kernel = true;

    std::vector<std::pair<uint32_t, size_t>> stack = {{root, 0}};
    visits[root] = Visit::kOpen;
    while (!stack.empty()) {
      const auto [function, next] = stack.back();
      ++stack.back().second;
      if (next == calls[function].size()) {
        visits[function] = Visit::kDone;
        post_order.push_back(function);
        stack.pop_back();
        continue;
      }
      const spirv::Instruction* call = calls[function][next];
      const uint32_t target = callee(call);
      in.At(*call);
      if (visits[target] == Visit::kOpen) {
        in.Refuse("Recursion", "Use a loop, with an array as its stack.");
      } else if (functions[target].blocks.empty()) {
        in.Refuse("The imported function '" + std::string(module.Name((*call)[0])) + "'",
                  "Link its definition into the module first. At -O0, clang drops the body of an "
                  "`inline` function unless it is `static inline`.");
      } else if (visits[target] == Visit::kNotYet) {
        visits[target] = Visit::kOpen;
        stack.emplace_back(target, 0);
      }
    }
  }
  ReadRequiredSizes(in, kernel_of, graph);

  std::ranges::reverse(post_order);
  for (const uint32_t function : post_order) {
    nodes[function].function = &functions[function];
    graph.functions.push_back(nodes[function]);
    for (const spirv::Instruction* call : calls[function]) {
      nodes[callee(call)].owner = Join(nodes[callee(call)].owner, nodes[function].owner);
    }
  }
  return graph;
}

}  // namespace spv2wgsl::legalize::kernel
