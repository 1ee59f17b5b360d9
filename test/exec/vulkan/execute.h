// Carries out a job.
#ifndef SPV2WGSL_TEST_EXEC_VULKAN_EXECUTE_H_
#define SPV2WGSL_TEST_EXEC_VULKAN_EXECUTE_H_

#include <vector>

#include "exec/vulkan/device.h"
#include "exec/vulkan/job.h"

namespace vulkan_runner {

// Returns the descriptors marked `read_back` and, after a draw, the targets and then the depth.
std::vector<Bytes> Execute(const Device& device, const Job& job);

}  // namespace vulkan_runner

#endif  // SPV2WGSL_TEST_EXEC_VULKAN_EXECUTE_H_
