#include "device/vulkan/pipeline.h"

#include <array>
#include <list>

namespace tilecast::device {
namespace {

// Owns what the stage structures of one pipeline point to.
class ShaderStages {
 public:
  explicit ShaderStages(const Device& device) : device_(device) {}

  void add(VkShaderStageFlagBits stage, const Shader& shader) {
    if (shader.spirv.empty()) return;
    Storage& kept = storage_.emplace_back();
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = shader.spirv.size_bytes(),
                                        .pCode = shader.spirv.data()};
    kept.module = create(device_.handle(), info, vkCreateShaderModule, vkDestroyShaderModule,
                         "vkCreateShaderModule");
    device_.set_name(VK_OBJECT_TYPE_SHADER_MODULE, kept.module.get(), shader.name);
    const auto count = static_cast<uint32_t>(shader.constants.size());
    constexpr uint32_t kConstantBytes = sizeof(uint32_t);
    for (uint32_t index = 0; index < count; ++index) {
      const uint32_t id = shader.constant_ids.empty() ? index : shader.constant_ids.at(index);
      kept.entries.push_back({id, index * kConstantBytes, kConstantBytes});
    }
    kept.constants = {count, kept.entries.data(), count * kConstantBytes, shader.constants.data()};
    infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                      .stage = stage,
                      .module = kept.module.get(),
                      .pName = shader.entry_point.c_str(),
                      .pSpecializationInfo = count > 0 ? &kept.constants : nullptr});
  }

  const std::vector<VkPipelineShaderStageCreateInfo>& infos() const { return infos_; }

 private:
  struct Storage {
    Owned<VkShaderModule> module;
    std::vector<VkSpecializationMapEntry> entries;
    VkSpecializationInfo constants{};
  };

  const Device& device_;
  std::list<Storage> storage_;
  std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

Owned<VkPipelineLayout> make_pipeline_layout(const Device& device,
                                             const std::vector<VkDescriptorSetLayout>& sets) {
  const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, kPushConstantBytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = static_cast<uint32_t>(sets.size()),
                                        .pSetLayouts = sets.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &range};
  return create(device.handle(), info, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                "vkCreatePipelineLayout");
}

VkPipelineRasterizationStateCreateInfo rasterization_state(const GraphicsDescription& wanted) {
  const DepthBias bias = wanted.depth_bias.value_or(DepthBias{});
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .depthClampEnable = wanted.depth_clamp,
          .polygonMode = wanted.polygon_mode,
          .cullMode = wanted.cull,
          .frontFace = wanted.front_face,
          .depthBiasEnable = wanted.depth_bias.has_value(),
          .depthBiasConstantFactor = bias.constant,
          .depthBiasClamp = bias.clamp,
          .depthBiasSlopeFactor = bias.slope,
          .lineWidth = wanted.line_width};
}

VkPipelineDepthStencilStateCreateInfo depth_stencil_state(const GraphicsDescription& wanted) {
  const VkStencilOpState front = wanted.stencil.value_or(VkStencilOpState{});
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
          .depthTestEnable = wanted.depth_test.has_value(),
          .depthWriteEnable = wanted.depth_test.has_value() && wanted.depth_write,
          .depthCompareOp = wanted.depth_test.value_or(VK_COMPARE_OP_ALWAYS),
          .stencilTestEnable = wanted.stencil.has_value(),
          .front = front,
          .back = wanted.back_stencil.value_or(front)};
}

VkPipelineColorBlendAttachmentState blend_state(const GraphicsDescription& wanted) {
  constexpr VkColorComponentFlags kAllChannels = 0xF;
  const bool alpha = wanted.blend == Blend::kAlpha;
  const VkBlendFactor kept = alpha ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE;
  return {.blendEnable = wanted.blend != Blend::kNone,
          .srcColorBlendFactor = alpha ? VK_BLEND_FACTOR_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
          .dstColorBlendFactor = kept,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstAlphaBlendFactor = kept,
          .colorWriteMask = wanted.color_write ? kAllChannels : 0};
}

}  // namespace

Pipeline::Pipeline(const Device& device, const ComputeDescription& description)
    : bind_point_(VK_PIPELINE_BIND_POINT_COMPUTE),
      layout_(make_pipeline_layout(device, description.set_layouts)) {
  ShaderStages stages(device);
  stages.add(VK_SHADER_STAGE_COMPUTE_BIT, description.shader);
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = stages.infos().at(0),
                                         .layout = layout()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateComputePipelines");
  adopt(device, pipeline, description.name);
}

Pipeline::Pipeline(const Device& device, const GraphicsDescription& description)
    : bind_point_(VK_PIPELINE_BIND_POINT_GRAPHICS),
      layout_(make_pipeline_layout(device, description.set_layouts)) {
  ShaderStages stages(device);
  stages.add(VK_SHADER_STAGE_VERTEX_BIT, description.vertex);
  stages.add(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, description.tessellation_control);
  stages.add(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, description.tessellation_evaluation);
  stages.add(VK_SHADER_STAGE_GEOMETRY_BIT, description.geometry);
  stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, description.fragment);

  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = static_cast<uint32_t>(description.bindings.size()),
      .pVertexBindingDescriptions = description.bindings.data(),
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(description.attributes.size()),
      .pVertexAttributeDescriptions = description.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = description.topology,
      .primitiveRestartEnable = description.primitive_restart};
  const VkPipelineTessellationStateCreateInfo tessellation{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
      .patchControlPoints = description.patch_control_points};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo rasterization = rasterization_state(description);
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = description.pass->samples(description.subpass),
      .sampleShadingEnable = description.sample_shading,
      .minSampleShading = 1.0F,
      .pSampleMask = &description.sample_mask,
      .alphaToCoverageEnable = description.alpha_to_coverage};
  const VkPipelineDepthStencilStateCreateInfo depth_stencil = depth_stencil_state(description);
  const std::vector<VkPipelineColorBlendAttachmentState> targets(
      description.pass->description().subpasses[description.subpass].colors.size(),
      blend_state(description));
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = static_cast<uint32_t>(targets.size()),
      .pAttachments = targets.data()};
  constexpr std::array kDynamicStates = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = kDynamicStates.size(),
      .pDynamicStates = kDynamicStates.data()};

  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = static_cast<uint32_t>(stages.infos().size()),
      .pStages = stages.infos().data(),
      .pVertexInputState = &input,
      .pInputAssemblyState = &assembly,
      .pTessellationState = &tessellation,
      .pViewportState = &viewport,
      .pRasterizationState = &rasterization,
      .pMultisampleState = &multisample,
      .pDepthStencilState = &depth_stencil,
      .pColorBlendState = &blend,
      .pDynamicState = &dynamic,
      .layout = layout(),
      .renderPass = description.pass->handle(),
      .subpass = description.subpass};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateGraphicsPipelines");
  adopt(device, pipeline, description.name);
}

void Pipeline::adopt(const Device& device, VkPipeline pipeline, const std::string& name) {
  pipeline_ = {pipeline, [owner = device.handle(), pipeline] {
                 vkDestroyPipeline(owner, pipeline, nullptr);
               }};
  device.set_name(VK_OBJECT_TYPE_PIPELINE, pipeline, name);
}

}  // namespace tilecast::device
