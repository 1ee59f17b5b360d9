// One dispatch or draw with all its inputs. differential/vulkan.mjs writes these as JSON, with the
// same field names, and makes every choice: the runner only carries it out.
#ifndef SPV2WGSL_TEST_EXEC_VULKAN_JOB_H_
#define SPV2WGSL_TEST_EXEC_VULKAN_JOB_H_

#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace vulkan_runner {

// Base64 in JSON.
struct Bytes {
  std::string data;
};

struct Stage {
  VkShaderStageFlagBits stage{};
  Bytes code;
  std::string entry_point;
};

// Texels are packed level by level, and within a level layer by layer. A multisampled image has
// four 32-bit channels for each sample of each texel, whatever its format.
struct ImageShape {
  VkImageViewType view_type = VK_IMAGE_VIEW_TYPE_2D;
  VkFormat format{};
  uint32_t texel_bytes = 0;
  std::array<uint32_t, 3> extent{};
  uint32_t layers = 1;
  uint32_t levels = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  // No command copies samples, so this compute shader does, with one workgroup for each texel. The
  // image is at binding 0, and the buffer at binding 1.
  Bytes sample_copier;
};

struct Sampler {
  VkFilter mag_filter{};
  VkFilter min_filter{};
  VkSamplerMipmapMode mipmap_mode{};
  std::array<VkSamplerAddressMode, 3> address_modes{};
  float min_lod = 0;
  float max_lod = 0;
  bool compare = false;
};

// One element of one binding. Its type says which of the other fields count.
struct Descriptor {
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t element = 0;
  VkDescriptorType type{};
  Bytes bytes;
  ImageShape image;
  Sampler sampler;
  uint32_t attachment_index = 0;
  bool read_back = false;
};

// Every attribute takes 16 bytes of a vertex, in the order listed.
struct Attribute {
  uint32_t location = 0;
  VkFormat format{};
};

struct Target {
  uint32_t location = 0;
  ImageShape image;
  VkColorComponentFlags write_mask = 0;
};

struct Draw {
  VkPrimitiveTopology topology{};
  std::vector<Attribute> attributes;
  Bytes vertices;
  std::vector<Target> targets;
  ImageShape depth;
  float clear_depth = 0;
  VkCompareOp depth_compare{};
  bool dual_source = false;  // Blend the first target as the product of its two sources.
  uint32_t vertex_count = 0;
  uint32_t instance_count = 0;
  uint32_t first_vertex = 0;
  uint32_t first_instance = 0;
  uint32_t draw_index = 0;
};

struct Job {
  std::vector<Stage> stages;                       // Compute, or vertex and fragment.
  std::vector<std::array<uint32_t, 2>> constants;  // SpecId and value.
  std::vector<Descriptor> descriptors;
  Bytes push_constants;
  std::array<uint32_t, 3> dispatch{};
  Draw draw;
};

}  // namespace vulkan_runner

#endif  // SPV2WGSL_TEST_EXEC_VULKAN_JOB_H_
