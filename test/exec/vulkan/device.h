// The Vulkan device, which lasts as long as the process, and the objects of one job, which go with
// it.
#ifndef SPV2WGSL_TEST_EXEC_VULKAN_DEVICE_H_
#define SPV2WGSL_TEST_EXEC_VULKAN_DEVICE_H_

#include <vulkan/vulkan.h>

#include <cstdint>
#include <functional>
#include <source_location>
#include <vector>

namespace vulkan_runner {

// Ends the process if a call failed. The caller starts another runner for its next job.
void Check(VkResult result, std::source_location where = std::source_location::current());

template <typename Container>
uint32_t Count(const Container& container) {
  return static_cast<uint32_t>(container.size());
}

struct Device {
  VkPhysicalDevice physical;
  VkDevice handle;
  VkQueue queue;  // Of family 0, which on lavapipe does everything.
};

// Opens the first device, with every core feature that it has.
Device OpenDevice();

// Owns a job's objects and its one command buffer.
class Scope {
 public:
  explicit Scope(const Device& device);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

  VkDevice device() const { return device_.handle; }
  VkCommandBuffer commands() const { return commands_; }

  template <typename Handle>
  Handle Own(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    cleanups_.emplace_back([=, this] { destroy(device(), handle, nullptr); });
    return handle;
  }

  template <typename Info, typename Handle>
  Handle Create(const Info& info,
                VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                std::source_location where = std::source_location::current()) {
    Handle handle{};
    Check(create(device(), &info, nullptr, &handle), where);
    return Own(handle, destroy);
  }

  VkDeviceMemory Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);

  // Makes all earlier commands finish, and their writes visible, before all later ones.
  void Barrier() const;
  void SubmitAndWait() const;

 private:
  Device device_;
  VkCommandBuffer commands_{};
  std::vector<std::function<void()>> cleanups_;
};

}  // namespace vulkan_runner

#endif  // SPV2WGSL_TEST_EXEC_VULKAN_DEVICE_H_
