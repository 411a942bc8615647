// Shader modules, pipeline layouts and pipelines.
#include <algorithm>
#include <cstring>
#include <span>

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/objects/graphics_state.h"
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
  if (const auto* code = find_in_chain<VkShaderModuleCreateInfo>(
          info.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO)) {
    stage.module = std::make_shared<ShaderModuleObject>(describe_module(device, *code));
  }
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

PipelineObject describe_pipeline(const Device& device, const VkGraphicsPipelineCreateInfo& info) {
  const bool has_shaders = (own_subsets(info) & kShaderSubsets) != 0;
  PipelineObject pipeline =
      describe_shaders(device, info.layout, {info.pStages, has_shaders ? info.stageCount : 0});
  read_graphics_state(device, info, pipeline);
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
