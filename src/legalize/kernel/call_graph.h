// Finds the kernels, and the functions that each can reach.
//
// llvm-spirv makes each entry point a wrapper that only calls the kernel; it is looked through.
// Recursion and calls to functions with no body are refused.
#ifndef SPV2WGSL_LEGALIZE_KERNEL_CALL_GRAPH_H_
#define SPV2WGSL_LEGALIZE_KERNEL_CALL_GRAPH_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "legalize/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

struct Kernel {
  const spirv::Function* function = nullptr;
  std::vector<std::string_view> names;  // Of its entry points.
  std::optional<std::array<uint32_t, 3>> required_size;
};

// The position in `CallGraph::kernels` of the only kernel that reaches something, or one of these.
using Owner = uint32_t;
inline constexpr Owner kNoKernel = UINT32_MAX;
inline constexpr Owner kManyKernels = UINT32_MAX - 1;

inline Owner Join(Owner a, Owner b) { return a == kNoKernel || a == b ? b : kManyKernels; }

struct CallGraph {
  struct Node {
    const spirv::Function* function = nullptr;
    Owner owner = kNoKernel;
    bool is_kernel = false;
  };

  std::vector<Kernel> kernels;
  std::vector<Node> functions;  // The reachable ones, callers first.
};

CallGraph FindCalls(Source& in);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_KERNEL_CALL_GRAPH_H_
