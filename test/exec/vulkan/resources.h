// Buffers, images and descriptor sets, filled from a job. Every image stays in the general layout.
#ifndef SPV2WGSL_TEST_EXEC_VULKAN_RESOURCES_H_
#define SPV2WGSL_TEST_EXEC_VULKAN_RESOURCES_H_

#include <string_view>
#include <vector>

#include "exec/vulkan/device.h"
#include "exec/vulkan/job.h"

namespace vulkan_runner {

struct Buffer {
  VkBuffer handle{};
  std::string_view mapped;
};

struct Image {
  VkImage handle{};
  VkImageView view{};
  ImageShape shape;
};

// What stands behind one descriptor.
struct Resource {
  Buffer buffer;
  Image image;
  VkSampler sampler{};
  VkBufferView texels{};
};

struct Bindings {
  VkPipelineLayout layout{};
  std::vector<VkDescriptorSet> sets;
  std::vector<Resource> resources;  // One for each of the job's descriptors.
};

Buffer CreateBuffer(Scope& scope, std::string_view bytes);
Image CreateImage(Scope& scope, const ImageShape& shape, VkImageUsageFlags usage);

// Records a copy of the first level. The result is filled once the commands have run. A
// multisampled image needs the usage SAMPLED.
std::string_view Download(Scope& scope, const Image& image);

Bindings CreateBindings(Scope& scope, const Job& job);

}  // namespace vulkan_runner

#endif  // SPV2WGSL_TEST_EXEC_VULKAN_RESOURCES_H_
