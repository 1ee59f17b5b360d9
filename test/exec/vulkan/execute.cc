#include "exec/vulkan/execute.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "exec/vulkan/pipeline.h"
#include "exec/vulkan/resources.h"

namespace vulkan_runner {
namespace {

// The attachments of a render pass with one subpass.
struct Attachments {
  std::vector<VkAttachmentDescription> descriptions;
  std::vector<VkImageView> views;
  std::vector<VkClearValue> clears;
  std::vector<VkAttachmentReference> inputs;
  std::vector<VkAttachmentReference> colors;
  std::vector<VkAttachmentReference> depth;

  // Puts an image at `index` in one of the three lists.
  void Add(std::vector<VkAttachmentReference>& list, uint32_t index, const Image& image,
           VkAttachmentLoadOp load, VkClearValue clear = {}) {
    list.resize(std::max<size_t>(list.size(), index + 1), {VK_ATTACHMENT_UNUSED});
    list[index] = {Count(views), VK_IMAGE_LAYOUT_GENERAL};
    descriptions.push_back({.format = image.shape.format,
                            .samples = image.shape.samples,
                            .loadOp = load,
                            .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                            .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
    views.push_back(image.view);
    clears.push_back(clear);
  }
};

VkRenderPass BeginPass(Scope& scope, const Attachments& attachments, VkExtent2D extent) {
  const VkSubpassDescription subpass{.inputAttachmentCount = Count(attachments.inputs),
                                     .pInputAttachments = attachments.inputs.data(),
                                     .colorAttachmentCount = Count(attachments.colors),
                                     .pColorAttachments = attachments.colors.data(),
                                     .pDepthStencilAttachment = attachments.depth.data()};
  const VkRenderPassCreateInfo pass_info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = Count(attachments.descriptions),
                                         .pAttachments = attachments.descriptions.data(),
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass};
  VkRenderPass pass = scope.Create(pass_info, vkCreateRenderPass, vkDestroyRenderPass);
  const VkFramebufferCreateInfo framebuffer{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                            .renderPass = pass,
                                            .attachmentCount = Count(attachments.views),
                                            .pAttachments = attachments.views.data(),
                                            .width = extent.width,
                                            .height = extent.height,
                                            .layers = 1};
  const VkRenderPassBeginInfo begin{
      .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
      .renderPass = pass,
      .framebuffer = scope.Create(framebuffer, vkCreateFramebuffer, vkDestroyFramebuffer),
      .renderArea = {.extent = extent},
      .clearValueCount = Count(attachments.clears),
      .pClearValues = attachments.clears.data()};
  scope.Barrier();
  vkCmdBeginRenderPass(scope.commands(), &begin, VK_SUBPASS_CONTENTS_INLINE);
  return pass;
}

void BindAll(Scope& scope, const Job& job, const Bindings& bindings, VkPipelineBindPoint point,
             VkPipeline pipeline) {
  vkCmdBindPipeline(scope.commands(), point, pipeline);
  vkCmdBindDescriptorSets(scope.commands(), point, bindings.layout, 0, Count(bindings.sets),
                          bindings.sets.data(), 0, nullptr);
  if (const std::string& bytes = job.push_constants.data; !bytes.empty()) {
    vkCmdPushConstants(scope.commands(), bindings.layout, VK_SHADER_STAGE_ALL, 0, Count(bytes),
                       bytes.data());
  }
}

// Returns the targets, and then the depth.
std::vector<Image> RecordDraw(Scope& scope, const Job& job, const Bindings& bindings) {
  const Draw& draw = job.draw;
  Attachments attachments;
  std::vector<Image> images;
  for (const Target& target : draw.targets) {
    images.push_back(CreateImage(scope, target.image,
                                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT));
    attachments.Add(attachments.colors, target.location, images.back(),
                    VK_ATTACHMENT_LOAD_OP_CLEAR);
  }
  images.push_back(CreateImage(
      scope, draw.depth, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT));
  attachments.Add(attachments.depth, 0, images.back(), VK_ATTACHMENT_LOAD_OP_CLEAR,
                  {.depthStencil = {draw.clear_depth}});
  for (size_t i = 0; i < job.descriptors.size(); ++i) {
    if (job.descriptors[i].type != VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT) continue;
    attachments.Add(attachments.inputs, job.descriptors[i].attachment_index,
                    bindings.resources[i].image, VK_ATTACHMENT_LOAD_OP_LOAD);
  }

  VkRenderPass pass = BeginPass(scope, attachments, {draw.depth.extent[0], draw.depth.extent[1]});
  BindAll(scope, job, bindings, VK_PIPELINE_BIND_POINT_GRAPHICS,
          CreateGraphicsPipeline(scope, job, bindings.layout, pass));
  if (!draw.attributes.empty()) {
    const Buffer vertices = CreateBuffer(scope, draw.vertices.data);
    const VkDeviceSize offset = 0;
    vkCmdBindVertexBuffers(scope.commands(), 0, 1, &vertices.handle, &offset);
  }
  // Empty draws come first, to give the real one its index.
  std::vector<VkDrawIndirectCommand> draws(draw.draw_index);
  draws.push_back({draw.vertex_count, draw.instance_count, draw.first_vertex, draw.first_instance});
  const Buffer indirect = CreateBuffer(
      scope, {reinterpret_cast<const char*>(draws.data()), draws.size() * sizeof draws[0]});
  vkCmdDrawIndirect(scope.commands(), indirect.handle, 0, Count(draws), sizeof draws[0]);
  vkCmdEndRenderPass(scope.commands());
  return images;
}

}  // namespace

std::vector<Bytes> Execute(const Device& device, const Job& job) {
  Scope scope(device);
  const Bindings bindings = CreateBindings(scope, job);
  std::vector<Image> drawn;
  if (job.stages.front().stage == VK_SHADER_STAGE_COMPUTE_BIT) {
    BindAll(scope, job, bindings, VK_PIPELINE_BIND_POINT_COMPUTE,
            CreateComputePipeline(scope, job, bindings.layout));
    scope.Barrier();
    vkCmdDispatch(scope.commands(), job.dispatch[0], job.dispatch[1], job.dispatch[2]);
  } else {
    drawn = RecordDraw(scope, job, bindings);
  }
  scope.Barrier();

  std::vector<std::string_view> mapped;
  for (size_t i = 0; i < job.descriptors.size(); ++i) {
    if (!job.descriptors[i].read_back) continue;
    const Resource& resource = bindings.resources[i];
    mapped.push_back(resource.buffer.handle != VK_NULL_HANDLE ? resource.buffer.mapped
                                                              : Download(scope, resource.image));
  }
  for (const Image& image : drawn) mapped.push_back(Download(scope, image));
  scope.SubmitAndWait();

  std::vector<Bytes> outputs;
  outputs.reserve(mapped.size());
  for (const std::string_view bytes : mapped) outputs.push_back({std::string(bytes)});
  return outputs;
}

}  // namespace vulkan_runner
