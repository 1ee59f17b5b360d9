// Runs what a pass leaves on Vulkan, through the runner of test/exec.
#ifndef SPV2WGSL_TEST_LEGALIZE_VULKAN_H_
#define SPV2WGSL_TEST_LEGALIZE_VULKAN_H_

#include <cstdint>
#include <vector>

#include "spirv/module.h"

namespace spv2wgsl::test {

struct Dispatch {
  std::vector<uint32_t> storage;       // At set 0, binding 0.
  std::vector<uint32_t> uniform = {};  // At binding 1, if there is any.
  uint32_t groups = 1;
};

// Validates the module, dispatches its first entry point, and gives back the storage buffer. On any
// fault it fails the test.
std::vector<uint32_t> RunOnVulkan(const spirv::Module& module, const Dispatch& dispatch);

}  // namespace spv2wgsl::test

#endif  // SPV2WGSL_TEST_LEGALIZE_VULKAN_H_
