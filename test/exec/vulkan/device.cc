#include "exec/vulkan/device.h"

#include <cstdlib>
#include <iostream>

namespace vulkan_runner {

void Check(VkResult result, std::source_location where) {
  if (result >= 0) return;
  std::cerr << where.file_name() << ':' << where.line() << ": VkResult " << result << '\n';
  std::_Exit(1);  // Exit handlers would race the driver's threads.
}

Device OpenDevice() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
  VkInstance instance{};
  Check(vkCreateInstance(&instance_info, nullptr, &instance));
  Device device{};
  uint32_t count = 1;
  Check(vkEnumeratePhysicalDevices(instance, &count, &device.physical));
  if (count == 0) Check(VK_ERROR_INCOMPATIBLE_DRIVER);

  VkPhysicalDeviceVulkan13Features features13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              &features13};
  VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                              &features12};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
  vkGetPhysicalDeviceFeatures2(device.physical, &features);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue};
  Check(vkCreateDevice(device.physical, &info, nullptr, &device.handle));
  vkGetDeviceQueue(device.handle, 0, 0, &device.queue);
  return device;
}

Scope::Scope(const Device& device) : device_(device) {
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = Create(VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO},
                            vkCreateCommandPool, vkDestroyCommandPool),
      .commandBufferCount = 1};
  Check(vkAllocateCommandBuffers(device.handle, &info, &commands_));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Check(vkBeginCommandBuffer(commands_, &begin));
}

Scope::~Scope() {
  for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
}

VkDeviceMemory Scope::Allocate(const VkMemoryRequirements& needs,
                               VkMemoryPropertyFlags properties) {
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(device_.physical, &offered);
  VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                            .allocationSize = needs.size};
  while ((needs.memoryTypeBits >> info.memoryTypeIndex & 1) == 0 ||
         (offered.memoryTypes[info.memoryTypeIndex].propertyFlags & properties) != properties) {
    if (++info.memoryTypeIndex == offered.memoryTypeCount) Check(VK_ERROR_OUT_OF_DEVICE_MEMORY);
  }
  return Create(info, vkAllocateMemory, vkFreeMemory);
}

void Scope::Barrier() const {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, nullptr, 0, nullptr);
}

void Scope::SubmitAndWait() const {
  Barrier();
  Check(vkEndCommandBuffer(commands_));
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands_};
  Check(vkQueueSubmit(device_.queue, 1, &submit, VK_NULL_HANDLE));
  Check(vkQueueWaitIdle(device_.queue));
}

}  // namespace vulkan_runner
