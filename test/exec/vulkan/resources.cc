#include "exec/vulkan/resources.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "exec/vulkan/pipeline.h"

namespace vulkan_runner {
namespace {

VkImageAspectFlags Aspect(const ImageShape& shape) {
  const bool depth = shape.format == VK_FORMAT_D16_UNORM || shape.format == VK_FORMAT_D32_SFLOAT;
  return depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageSubresourceRange WholeImage(const ImageShape& shape) {
  return {Aspect(shape), 0, shape.levels, 0, shape.layers};
}

VkBufferImageCopy LevelCopy(const ImageShape& shape, uint32_t level, VkDeviceSize offset) {
  const auto side = [&](size_t axis) { return std::max(1U, shape.extent[axis] >> level); };
  return {.bufferOffset = offset,
          .imageSubresource = {Aspect(shape), level, 0, shape.layers},
          .imageExtent = {side(0), side(1), side(2)}};
}

size_t CopyBytes(const ImageShape& shape, const VkBufferImageCopy& copy) {
  const auto [width, height, depth] = copy.imageExtent;
  return size_t{shape.texel_bytes} * width * height * depth * shape.layers;
}

VkImageType ImageType(VkImageViewType view) {
  if (view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY) return VK_IMAGE_TYPE_1D;
  return view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

std::vector<VkDescriptorSetLayout> CreateSetLayouts(Scope& scope, const Job& job) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets(1);
  for (const Descriptor& descriptor : job.descriptors) {
    sets.resize(std::max<size_t>(sets.size(), descriptor.set + 1));
    auto& bindings = sets[descriptor.set];
    const bool attachment = descriptor.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    // An array's elements are listed together, from element 0.
    if (descriptor.element == 0) {
      bindings.push_back({descriptor.binding, descriptor.type, 0,
                          attachment ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_ALL});
    }
    ++bindings.back().descriptorCount;
  }
  std::vector<VkDescriptorSetLayout> layouts;
  for (const auto& bindings : sets) {
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = Count(bindings),
        .pBindings = bindings.data()};
    layouts.push_back(
        scope.Create(info, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout));
  }
  return layouts;
}

// The layout and the sets, with nothing in them.
Bindings AllocateSets(Scope& scope, const Job& job) {
  const std::vector<VkDescriptorSetLayout> layouts = CreateSetLayouts(scope, job);
  std::vector<VkDescriptorPoolSize> sizes;
  for (const Descriptor& descriptor : job.descriptors) sizes.push_back({descriptor.type, 1});
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = Count(layouts),
                                        .poolSizeCount = Count(sizes),
                                        .pPoolSizes = sizes.data()};
  const VkDescriptorSetAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = scope.Create(pool, vkCreateDescriptorPool, vkDestroyDescriptorPool),
      .descriptorSetCount = Count(layouts),
      .pSetLayouts = layouts.data()};
  Bindings bindings;
  bindings.sets.resize(layouts.size());
  Check(vkAllocateDescriptorSets(scope.device(), &allocation, bindings.sets.data()));

  const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, Count(job.push_constants.data)};
  const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = Count(layouts),
                                          .pSetLayouts = layouts.data(),
                                          .pushConstantRangeCount = range.size > 0 ? 1U : 0U,
                                          .pPushConstantRanges = &range};
  bindings.layout = scope.Create(layout, vkCreatePipelineLayout, vkDestroyPipelineLayout);
  return bindings;
}

void Write(Scope& scope, const Descriptor& descriptor, VkDescriptorSet set,
           const Resource& resource) {
  const VkDescriptorImageInfo image{resource.sampler, resource.image.view, VK_IMAGE_LAYOUT_GENERAL};
  const VkDescriptorBufferInfo buffer{resource.buffer.handle, 0, VK_WHOLE_SIZE};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = descriptor.binding,
                                   .dstArrayElement = descriptor.element,
                                   .descriptorCount = 1,
                                   .descriptorType = descriptor.type,
                                   .pImageInfo = &image,
                                   .pBufferInfo = &buffer,
                                   .pTexelBufferView = &resource.texels};
  vkUpdateDescriptorSets(scope.device(), 1, &write, 0, nullptr);
}

bool Multisampled(const ImageShape& shape) { return shape.samples != VK_SAMPLE_COUNT_1_BIT; }

// Runs the image's sample copier, which sees the image as a `type`.
void CopySamples(Scope& scope, const Image& image, VkDescriptorType type, const Buffer& buffer) {
  const Job job{.stages = {{VK_SHADER_STAGE_COMPUTE_BIT, image.shape.sample_copier, "main"}},
                .descriptors = {{.binding = 0, .type = type},
                                {.binding = 1, .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}}};
  const Bindings bindings = AllocateSets(scope, job);
  Write(scope, job.descriptors[0], bindings.sets[0], {.image = image});
  Write(scope, job.descriptors[1], bindings.sets[0], {.buffer = buffer});
  vkCmdBindPipeline(scope.commands(), VK_PIPELINE_BIND_POINT_COMPUTE,
                    CreateComputePipeline(scope, job, bindings.layout));
  vkCmdBindDescriptorSets(scope.commands(), VK_PIPELINE_BIND_POINT_COMPUTE, bindings.layout, 0, 1,
                          bindings.sets.data(), 0, nullptr);
  vkCmdDispatch(scope.commands(), image.shape.extent[0], image.shape.extent[1], 1);
}

void Upload(Scope& scope, const Image& image, std::string_view bytes) {
  const Buffer source = CreateBuffer(scope, bytes);
  if (Multisampled(image.shape)) {
    CopySamples(scope, image, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, source);
    return;
  }
  VkDeviceSize offset = 0;
  for (uint32_t level = 0; level < image.shape.levels; ++level) {
    const VkBufferImageCopy copy = LevelCopy(image.shape, level, offset);
    vkCmdCopyBufferToImage(scope.commands(), source.handle, image.handle, VK_IMAGE_LAYOUT_GENERAL,
                           1, &copy);
    offset += CopyBytes(image.shape, copy);
  }
}

VkSampler CreateSampler(Scope& scope, const Sampler& sampler) {
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = sampler.mag_filter,
                                 .minFilter = sampler.min_filter,
                                 .mipmapMode = sampler.mipmap_mode,
                                 .addressModeU = sampler.address_modes[0],
                                 .addressModeV = sampler.address_modes[1],
                                 .addressModeW = sampler.address_modes[2],
                                 .compareEnable = sampler.compare ? VK_TRUE : VK_FALSE,
                                 .compareOp = VK_COMPARE_OP_LESS,
                                 .minLod = sampler.min_lod,
                                 .maxLod = sampler.max_lod};
  return scope.Create(info, vkCreateSampler, vkDestroySampler);
}

Resource CreateResource(Scope& scope, const Descriptor& descriptor) {
  Resource resource;
  const auto add_image = [&](VkImageUsageFlags usage) {
    if (Multisampled(descriptor.image)) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    resource.image = CreateImage(scope, descriptor.image, usage);
    Upload(scope, resource.image, descriptor.bytes.data);
  };
  switch (descriptor.type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER:
      resource.sampler = CreateSampler(scope, descriptor.sampler);
      break;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
      resource.sampler = CreateSampler(scope, descriptor.sampler);
      [[fallthrough]];
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
      add_image(VK_IMAGE_USAGE_SAMPLED_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
      add_image(VK_IMAGE_USAGE_STORAGE_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT:
      add_image(VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
      resource.buffer = CreateBuffer(scope, descriptor.bytes.data);
      resource.texels =
          scope.Create(VkBufferViewCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                              .buffer = resource.buffer.handle,
                                              .format = descriptor.image.format,
                                              .range = VK_WHOLE_SIZE},
                       vkCreateBufferView, vkDestroyBufferView);
      break;
    default:
      resource.buffer = CreateBuffer(scope, descriptor.bytes.data);
  }
  return resource;
}

}  // namespace

Buffer CreateBuffer(Scope& scope, std::string_view bytes) {
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = bytes.size(),
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
  VkBuffer buffer = scope.Create(info, vkCreateBuffer, vkDestroyBuffer);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(scope.device(), buffer, &needs);
  VkDeviceMemory memory = scope.Allocate(
      needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  Check(vkBindBufferMemory(scope.device(), buffer, memory, 0));
  void* mapped = nullptr;
  Check(vkMapMemory(scope.device(), memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  std::memcpy(mapped, bytes.data(), bytes.size());
  return {buffer, {static_cast<const char*>(mapped), bytes.size()}};
}

Image CreateImage(Scope& scope, const ImageShape& shape, VkImageUsageFlags usage) {
  const bool cube = shape.view_type == VK_IMAGE_VIEW_TYPE_CUBE ||
                    shape.view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  const VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
      .imageType = ImageType(shape.view_type),
      .format = shape.format,
      .extent = {shape.extent[0], shape.extent[1], shape.extent[2]},
      .mipLevels = shape.levels,
      .arrayLayers = shape.layers,
      .samples = shape.samples,
      .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  VkImage image = scope.Create(info, vkCreateImage, vkDestroyImage);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(scope.device(), image, &needs);
  Check(vkBindImageMemory(scope.device(), image, scope.Allocate(needs, 0), 0));

  const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image,
                                        .subresourceRange = WholeImage(shape)};
  vkCmdPipelineBarrier(scope.commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                       &to_general);
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image,
                                   .viewType = shape.view_type,
                                   .format = shape.format,
                                   .subresourceRange = WholeImage(shape)};
  return {image, scope.Create(view, vkCreateImageView, vkDestroyImageView), shape};
}

std::string_view Download(Scope& scope, const Image& image) {
  if (const ImageShape& shape = image.shape; Multisampled(shape)) {
    const size_t samples = size_t{shape.extent[0]} * shape.extent[1] * shape.samples;
    const Buffer target = CreateBuffer(scope, std::string(16 * samples, '\0'));
    CopySamples(scope, image, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, target);
    return target.mapped;
  }
  const VkBufferImageCopy copy = LevelCopy(image.shape, 0, 0);
  const Buffer target = CreateBuffer(scope, std::string(CopyBytes(image.shape, copy), '\0'));
  vkCmdCopyImageToBuffer(scope.commands(), image.handle, VK_IMAGE_LAYOUT_GENERAL, target.handle, 1,
                         &copy);
  return target.mapped;
}

Bindings CreateBindings(Scope& scope, const Job& job) {
  Bindings bindings = AllocateSets(scope, job);
  for (const Descriptor& descriptor : job.descriptors) {
    bindings.resources.push_back(CreateResource(scope, descriptor));
    Write(scope, descriptor, bindings.sets[descriptor.set], bindings.resources.back());
  }
  return bindings;
}

}  // namespace vulkan_runner
