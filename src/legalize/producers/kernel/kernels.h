// Finds the kernels, and which of them reaches each function.
//
// llvm-spirv makes each entry point a wrapper that only calls the kernel; it is looked through.
// Recursion and calls to functions with no body are refused.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_KERNELS_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_KERNELS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

struct Kernel {
  const spirv::Function* function = nullptr;
  std::vector<const spirv::EntryPoint*> entry_points;
  std::optional<std::array<uint32_t, 3>> required_size;

  std::string_view name() const { return entry_points[0]->name; }
};

// The position in `Kernels::all` of the only kernel that reaches something, or one of these.
using Owner = uint32_t;
inline constexpr Owner kNoKernel = UINT32_MAX;
inline constexpr Owner kManyKernels = UINT32_MAX - 1;

inline Owner Join(Owner a, Owner b) { return a == kNoKernel || a == b ? b : kManyKernels; }

struct Kernels {
  struct Function {
    const spirv::Function* function = nullptr;
    Owner owner = kNoKernel;
    bool is_kernel = false;
  };

  std::vector<Kernel> all;
  std::vector<Function> functions;  // The reachable ones, callers first.
};

Kernels FindKernels(Source& in);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_KERNELS_H_
