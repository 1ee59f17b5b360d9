#include "exec/vulkan/pipeline.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace vulkan_runner {
namespace {

// The stages of a pipeline, and the specialization that they point to.
class Stages {
 public:
  Stages(Scope& scope, const Job& job) {
    for (const auto& [id, value] : job.constants) {
      entries_.push_back({id, Count(values_) * 4, 4});
      values_.push_back(value);
    }
    specialization_ = {Count(entries_), entries_.data(), 4 * values_.size(), values_.data()};
    for (const Stage& stage : job.stages) {
      std::vector<uint32_t> words(stage.code.data.size() / 4);
      std::memcpy(words.data(), stage.code.data.data(), 4 * words.size());
      const VkShaderModuleCreateInfo module{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = 4 * words.size(),
                                            .pCode = words.data()};
      infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                        .stage = stage.stage,
                        .module = scope.Create(module, vkCreateShaderModule, vkDestroyShaderModule),
                        .pName = stage.entry_point.c_str(),
                        .pSpecializationInfo = &specialization_});
    }
  }

  const std::vector<VkPipelineShaderStageCreateInfo>& infos() const { return infos_; }

 private:
  std::vector<VkSpecializationMapEntry> entries_;
  std::vector<uint32_t> values_;
  VkSpecializationInfo specialization_{};
  std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

std::vector<VkPipelineColorBlendAttachmentState> BlendStates(const Draw& draw) {
  std::vector<VkPipelineColorBlendAttachmentState> states;
  for (const Target& target : draw.targets) {
    states.resize(std::max<size_t>(states.size(), target.location + 1));
    states[target.location] = {.blendEnable = draw.dual_source ? VK_TRUE : VK_FALSE,
                               .srcColorBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR,
                               .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
                               .colorWriteMask = target.write_mask};
  }
  return states;
}

}  // namespace

VkPipeline CreateComputePipeline(Scope& scope, const Job& job, VkPipelineLayout layout) {
  const Stages stages(scope, job);
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = stages.infos().front(),
                                         .layout = layout};
  VkPipeline pipeline{};
  Check(vkCreateComputePipelines(scope.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return scope.Own(pipeline, vkDestroyPipeline);
}

VkPipeline CreateGraphicsPipeline(Scope& scope, const Job& job, VkPipelineLayout layout,
                                  VkRenderPass pass) {
  const Draw& draw = job.draw;
  const Stages stages(scope, job);
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const Attribute& attribute : draw.attributes) {
    attributes.push_back({attribute.location, 0, attribute.format, 16 * Count(attributes)});
  }
  const VkVertexInputBindingDescription binding{0, 16 * Count(attributes),
                                                VK_VERTEX_INPUT_RATE_VERTEX};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = attributes.empty() ? 0U : 1U,
      .pVertexBindingDescriptions = &binding,
      .vertexAttributeDescriptionCount = Count(attributes),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = draw.topology};

  // The negative height makes clip-space y point up, as it does in WebGPU.
  const VkRect2D scissor{.extent = {draw.depth.extent[0], draw.depth.extent[1]}};
  const auto height = static_cast<float>(scissor.extent.height);
  const VkViewport viewport{0, height, static_cast<float>(scissor.extent.width), -height, 0, 1};
  const VkPipelineViewportStateCreateInfo viewports{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &viewport,
      .scissorCount = 1,
      .pScissors = &scissor};
  const VkPipelineRasterizationStateCreateInfo rasterization{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .depthClampEnable = VK_TRUE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = draw.depth.samples};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = draw.depth_compare};
  const std::vector<VkPipelineColorBlendAttachmentState> states = BlendStates(draw);
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = Count(states),
      .pAttachments = states.data()};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .stageCount = Count(stages.infos()),
                                          .pStages = stages.infos().data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewports,
                                          .pRasterizationState = &rasterization,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .layout = layout,
                                          .renderPass = pass};
  VkPipeline pipeline{};
  Check(vkCreateGraphicsPipelines(scope.device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return scope.Own(pipeline, vkDestroyPipeline);
}

}  // namespace vulkan_runner
