// A job's pipeline. Fixed-function state matches what dawn/scene.mjs asks of WebGPU.
#ifndef SPV2WGSL_TEST_EXEC_VULKAN_PIPELINE_H_
#define SPV2WGSL_TEST_EXEC_VULKAN_PIPELINE_H_

#include "exec/vulkan/device.h"
#include "exec/vulkan/job.h"

namespace vulkan_runner {

VkPipeline CreateComputePipeline(Scope& scope, const Job& job, VkPipelineLayout layout);
VkPipeline CreateGraphicsPipeline(Scope& scope, const Job& job, VkPipelineLayout layout,
                                  VkRenderPass pass);

}  // namespace vulkan_runner

#endif  // SPV2WGSL_TEST_EXEC_VULKAN_PIPELINE_H_
