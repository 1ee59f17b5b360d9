#include "legalize/kernel/kernel.h"

namespace spv2wgsl::legalize {

bool LowerKernel(std::unique_ptr<spvtools::opt::IRContext>& /*context*/,
                 load::Diagnostics& diagnostics) {
  diagnostics.Unsupported(nullptr, "The Kernel capability", "Compile for Vulkan instead.");
  return false;
}

}  // namespace spv2wgsl::legalize
