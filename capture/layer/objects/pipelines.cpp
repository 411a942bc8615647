// Shader modules, pipeline layouts and pipelines. Many pointers of a pipeline's create info may
// dangle where its other state makes them irrelevant, so each is read only where it must be valid.
#include <algorithm>
#include <cstring>
#include <span>

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/objects/hooks.h"

namespace tilecast::layer {
namespace {

ShaderModuleObject describe_module(const Device&, const VkShaderModuleCreateInfo& info) {
  return {.words = {info.pCode, info.pCode + info.codeSize / sizeof(uint32_t)}};
}

PipelineLayoutObject describe_layout(const Device& device, const VkPipelineLayoutCreateInfo& info) {
  PipelineLayoutObject layout;
  for (VkDescriptorSetLayout set : std::span(info.pSetLayouts, info.setLayoutCount)) {
    layout.sets.push_back(device.set_layouts.find(set));
  }
  for (const auto& range : std::span(info.pPushConstantRanges, info.pushConstantRangeCount)) {
    layout.push_constant_bytes = std::max(layout.push_constant_bytes, range.offset + range.size);
  }
  return layout;
}

// It may outlive the program's allocator.
VkResult create_layout(VkDevice handle, const VkPipelineLayoutCreateInfo* info,
                       const VkAllocationCallbacks*, VkPipelineLayout* layout) {
  return create_object<&DeviceFunctions::vkCreatePipelineLayout, &Device::pipeline_layouts,
                       describe_layout>(handle, info, nullptr, layout);
}

// A recorded command buffer stays valid without its layouts, but recording it again needs them.
void retire_layout(VkDevice handle, VkPipelineLayout layout, const VkAllocationCallbacks*) {
  Device& device = device_of(handle);
  const std::lock_guard lock(state_mutex());
  if (device.pipeline_layouts.find(layout)) device.retired_layouts.push_back(layout);
  destroy_unused_layouts(device);
}

PipelineObject::Stage describe_stage(const Device& device,
                                     const VkPipelineShaderStageCreateInfo& info) {
  PipelineObject::Stage stage{device.shader_modules.find(info.module),
                              {.stage = info.stage, .entry_point = info.pName}};
  const VkSpecializationInfo* constants = info.pSpecializationInfo;
  if (constants == nullptr) return stage;
  for (const auto& entry : std::span(constants->pMapEntries, constants->mapEntryCount)) {
    Specialisation constant{entry.constantID};
    std::memcpy(&constant.bits, static_cast<const std::byte*>(constants->pData) + entry.offset,
                std::min(entry.size, sizeof constant.bits));
    stage.description.specialisations.push_back(constant);
  }
  return stage;
}

PipelineObject describe_shaders(const Device& device, VkPipelineLayout layout_handle,
                                std::span<const VkPipelineShaderStageCreateInfo> stages) {
  PipelineObject pipeline;
  for (const auto& stage : stages) pipeline.stages.push_back(describe_stage(device, stage));
  if (const auto layout = device.pipeline_layouts.find(layout_handle)) {
    pipeline.push_constant_bytes = layout->push_constant_bytes;
  }
  return pipeline;
}

void read_vertex_input(const VkPipelineVertexInputStateCreateInfo& info, FixedState& state) {
  state.draw.attributes = vertex_attributes(
      std::span(info.pVertexAttributeDescriptions, info.vertexAttributeDescriptionCount));
  for (const auto& binding :
       std::span(info.pVertexBindingDescriptions, info.vertexBindingDescriptionCount)) {
    state.strides_bytes[binding.binding] = binding.stride;
    state.rates[binding.binding] = {binding.inputRate == VK_VERTEX_INPUT_RATE_INSTANCE};
  }
  if (const auto* divisors = find_in_chain<VkPipelineVertexInputDivisorStateCreateInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT)) {
    for (const auto& each :
         std::span(divisors->pVertexBindingDivisors, divisors->vertexBindingDivisorCount)) {
      state.rates[each.binding].divisor = each.divisor;
    }
  }
}

void read_raster(const VkPipelineRasterizationStateCreateInfo& info, FixedState& state) {
  RasterState& raster = state.draw.raster;
  raster.discard = info.rasterizerDiscardEnable != VK_FALSE;
  raster.polygon_mode = info.polygonMode;
  raster.cull_mode = info.cullMode;
  raster.front_face = info.frontFace;
  raster.depth_clamp = info.depthClampEnable != VK_FALSE;
  raster.depth_bias_constant = info.depthBiasConstantFactor;
  raster.depth_bias_slope = info.depthBiasSlopeFactor;
  raster.depth_bias_clamp = info.depthBiasClamp;
  raster.line_width = info.lineWidth;
  state.depth_bias = info.depthBiasEnable != VK_FALSE;
  if (const auto* clip = find_in_chain<VkPipelineRasterizationDepthClipStateCreateInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT)) {
    state.depth_clip = clip->depthClipEnable != VK_FALSE;
  }
  if (const auto* provoking =
          find_in_chain<VkPipelineRasterizationProvokingVertexStateCreateInfoEXT>(
              info.pNext,
              VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT)) {
    raster.provoking_vertex_last =
        provoking->provokingVertexMode == VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT;
  }
}

bool is_dynamic(const PipelineObject& pipeline, VkDynamicState piece) {
  return std::ranges::find(pipeline.dynamic, piece) != pipeline.dynamic.end();
}

void read_viewport(const VkPipelineViewportStateCreateInfo& info, PipelineObject& pipeline) {
  DrawState& draw = pipeline.fixed.draw;
  if (info.viewportCount > 0 && !is_dynamic(pipeline, VK_DYNAMIC_STATE_VIEWPORT) &&
      !is_dynamic(pipeline, VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT)) {
    draw.viewport = info.pViewports[0];
  }
  if (info.scissorCount > 0 && !is_dynamic(pipeline, VK_DYNAMIC_STATE_SCISSOR) &&
      !is_dynamic(pipeline, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT)) {
    draw.scissor = info.pScissors[0];
  }
  if (const auto* control = find_in_chain<VkPipelineViewportDepthClipControlCreateInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT)) {
    draw.raster.depth_negative_one_to_one = control->negativeOneToOne != VK_FALSE;
  }
}

void read_multisample(const VkPipelineMultisampleStateCreateInfo& info, PipelineObject& pipeline) {
  RasterState& raster = pipeline.fixed.draw.raster;
  raster.samples = info.rasterizationSamples;
  raster.min_sample_shading = info.sampleShadingEnable != VK_FALSE ? info.minSampleShading : 0;
  raster.alpha_to_coverage = info.alphaToCoverageEnable != VK_FALSE;
  if (info.pSampleMask != nullptr && !is_dynamic(pipeline, VK_DYNAMIC_STATE_SAMPLE_MASK_EXT)) {
    raster.sample_mask = *info.pSampleMask;
  }
}

DepthStencilState read_depth_stencil(const VkPipelineDepthStencilStateCreateInfo& info) {
  return {.depth_test = info.depthTestEnable != VK_FALSE,
          .depth_write = info.depthWriteEnable != VK_FALSE,
          .depth_compare = info.depthCompareOp,
          .depth_bounds_test = info.depthBoundsTestEnable != VK_FALSE,
          .min_depth_bound = info.minDepthBounds,
          .max_depth_bound = info.maxDepthBounds,
          .stencil_test = info.stencilTestEnable != VK_FALSE,
          .front = info.front,
          .back = info.back};
}

void read_blend(const VkPipelineColorBlendStateCreateInfo& info, PipelineObject& pipeline) {
  DrawState& draw = pipeline.fixed.draw;
  draw.logic_op = info.logicOpEnable != VK_FALSE;
  draw.blend_constants = std::to_array(info.blendConstants);
  if (!is_dynamic(pipeline, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) ||
      !is_dynamic(pipeline, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT) ||
      !is_dynamic(pipeline, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT)) {
    draw.blend.assign(info.pAttachments, info.pAttachments + info.attachmentCount);
  }
  const auto* writes = find_in_chain<VkPipelineColorWriteCreateInfoEXT>(
      info.pNext, VK_STRUCTURE_TYPE_PIPELINE_COLOR_WRITE_CREATE_INFO_EXT);
  if (writes != nullptr && !is_dynamic(pipeline, VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT)) {
    pipeline.fixed.colour_writes.assign(writes->pColorWriteEnables,
                                        writes->pColorWriteEnables + writes->attachmentCount);
  }
}

struct PipelineTargets {
  bool colour = false;
  bool depth_stencil = false;
};

PipelineTargets targets_of(const Device& device, const VkGraphicsPipelineCreateInfo& info) {
  if (const auto pass = device.render_passes.find(info.renderPass)) {
    const Subpass& subpass = pass->subpasses.at(info.subpass);
    return {std::ranges::any_of(subpass.colours, [](uint32_t each) { return each != kNone; }),
            subpass.depth_stencil != kNone};
  }
  const auto* formats = find_in_chain<VkPipelineRenderingCreateInfo>(
      info.pNext, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
  if (formats == nullptr) return {};
  return {formats->colorAttachmentCount > 0,
          formats->depthAttachmentFormat != VK_FORMAT_UNDEFINED ||
              formats->stencilAttachmentFormat != VK_FORMAT_UNDEFINED};
}

void read_geometry_state(const VkGraphicsPipelineCreateInfo& info, PipelineObject& pipeline) {
  DrawState& draw = pipeline.fixed.draw;
  VkShaderStageFlags stages = 0;
  for (const auto& stage : pipeline.stages) stages |= stage.description.stage;
  draw.other_stages = stages & ~(VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
  if ((stages & VK_SHADER_STAGE_VERTEX_BIT) == 0) return;
  if (!is_dynamic(pipeline, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT) && info.pVertexInputState) {
    read_vertex_input(*info.pVertexInputState, pipeline.fixed);
  }
  if (info.pInputAssemblyState) {
    draw.topology = info.pInputAssemblyState->topology;
    draw.primitive_restart = info.pInputAssemblyState->primitiveRestartEnable != VK_FALSE;
  }
  if ((stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != 0 && info.pTessellationState) {
    draw.patch_control_points = info.pTessellationState->patchControlPoints;
  }
}

PipelineObject describe_pipeline(const Device& device, const VkGraphicsPipelineCreateInfo& info) {
  PipelineObject pipeline = describe_shaders(device, info.layout, {info.pStages, info.stageCount});
  if (const auto* dynamic = info.pDynamicState) {
    pipeline.dynamic.assign(dynamic->pDynamicStates,
                            dynamic->pDynamicStates + dynamic->dynamicStateCount);
  }
  read_geometry_state(info, pipeline);
  if (info.pRasterizationState) read_raster(*info.pRasterizationState, pipeline.fixed);
  if (pipeline.fixed.draw.raster.discard &&
      !is_dynamic(pipeline, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE)) {
    return pipeline;
  }
  const PipelineTargets targets = targets_of(device, info);
  if (info.pViewportState) read_viewport(*info.pViewportState, pipeline);
  if (info.pMultisampleState) read_multisample(*info.pMultisampleState, pipeline);
  if (targets.depth_stencil && info.pDepthStencilState) {
    pipeline.fixed.draw.depth_stencil = read_depth_stencil(*info.pDepthStencilState);
  }
  if (targets.colour && info.pColorBlendState) read_blend(*info.pColorBlendState, pipeline);
  return pipeline;
}

PipelineObject describe_pipeline(const Device& device, const VkComputePipelineCreateInfo& info) {
  return describe_shaders(device, info.layout, {&info.stage, 1});
}

template <auto Create, typename Info>
VkResult create_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count, const Info* infos,
                          const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
  Device& device = device_of(handle);
  const VkResult result = (device.next.*Create)(handle, cache, count, infos, allocator, pipelines);
  const std::lock_guard lock(state_mutex());
  // Some may exist even if others failed.
  for (uint32_t i = 0; i < count; ++i) {
    if (pipelines[i] == VK_NULL_HANDLE) continue;
    device.pipelines.add(pipelines[i], describe_pipeline(device, infos[i]));
  }
  return result;
}

}  // namespace

void destroy_unused_layouts(Device& device) {
  std::erase_if(device.retired_layouts, [&](VkPipelineLayout layout) {
    if (device.pipeline_layouts.at(layout).use_count() > 1) return false;
    device.pipeline_layouts.erase(layout);
    device.next.vkDestroyPipelineLayout(device.handle, layout, nullptr);
    return true;
  });
}

void add_pipeline_hooks(HookTable& hooks) {
  TILECAST_HOOK_CREATE(hooks, vkCreateShaderModule, shader_modules, describe_module);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyShaderModule, shader_modules);
  TILECAST_HOOK(hooks, vkCreatePipelineLayout, create_layout);
  TILECAST_HOOK(hooks, vkDestroyPipelineLayout, retire_layout);
  TILECAST_HOOK(hooks, vkCreateGraphicsPipelines,
                create_pipelines<&DeviceFunctions::vkCreateGraphicsPipelines>);
  TILECAST_HOOK(hooks, vkCreateComputePipelines,
                create_pipelines<&DeviceFunctions::vkCreateComputePipelines>);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyPipeline, pipelines);
}

}  // namespace tilecast::layer
