// Many pointers of a create info may dangle where its other state makes them irrelevant, so each is
// read only where it must be valid.
#include "capture/layer/objects/graphics_state.h"

#include <algorithm>
#include <span>

#include "capture/layer/dispatch/chain.h"

namespace tilecast::layer {
namespace {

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
  if (const auto* lines = find_in_chain<VkPipelineRasterizationLineStateCreateInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT)) {
    raster.line_mode = lines->lineRasterizationMode;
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

std::span<const VkPipeline> libraries_of(const VkGraphicsPipelineCreateInfo& info) {
  const auto* linked = find_in_chain<VkPipelineLibraryCreateInfoKHR>(
      info.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
  if (linked == nullptr) return {};
  return {linked->pLibraries, linked->libraryCount};
}

void link_library(const PipelineObject& library, PipelineObject& pipeline) {
  FixedState& to = pipeline.fixed;
  const FixedState& from = library.fixed;
  using D = DrawState;
  using R = RasterState;
  if ((library.subsets & kVertexInputSubset) != 0) {
    take(to, from, &FixedState::strides_bytes, &FixedState::rates);
    take(to.draw, from.draw, &D::attributes, &D::topology, &D::primitive_restart);
  }
  if ((library.subsets & kGeometrySubset) != 0) {
    take(to, from, &FixedState::depth_bias, &FixedState::depth_clip);
    take(to.draw, from.draw, &D::viewport, &D::scissor, &D::patch_control_points);
    take(to.draw.raster, from.draw.raster, &R::discard, &R::polygon_mode, &R::cull_mode,
         &R::front_face, &R::depth_clamp, &R::depth_negative_one_to_one, &R::provoking_vertex_last,
         &R::depth_bias_constant, &R::depth_bias_slope, &R::depth_bias_clamp, &R::line_width,
         &R::line_mode);
  }
  if ((library.subsets & kFragmentSubset) != 0) take(to.draw, from.draw, &D::depth_stencil);
  if ((library.subsets & kOutputSubset) != 0) {
    take(to, from, &FixedState::colour_writes);
    take(to.draw, from.draw, &D::blend, &D::blend_constants, &D::logic_op);
    take(to.draw.raster, from.draw.raster, &R::samples, &R::sample_mask, &R::min_sample_shading,
         &R::alpha_to_coverage);
  }
  pipeline.subsets |= library.subsets;
  pipeline.stages.insert(pipeline.stages.end(), library.stages.begin(), library.stages.end());
  pipeline.dynamic.insert(pipeline.dynamic.end(), library.dynamic.begin(), library.dynamic.end());
  pipeline.push_constant_bytes =
      std::max(pipeline.push_constant_bytes, library.push_constant_bytes);
}

void read_geometry_state(const VkGraphicsPipelineCreateInfo& info, Subsets own,
                         PipelineObject& pipeline) {
  DrawState& draw = pipeline.fixed.draw;
  for (const auto& stage : pipeline.stages) draw.other_stages |= stage.description.stage;
  draw.other_stages &= ~(VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
  if ((own & kVertexInputSubset) != 0 && (draw.other_stages & VK_SHADER_STAGE_MESH_BIT_EXT) == 0) {
    if (!is_dynamic(pipeline, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT) && info.pVertexInputState) {
      read_vertex_input(*info.pVertexInputState, pipeline.fixed);
    }
    if (info.pInputAssemblyState) {
      draw.topology = info.pInputAssemblyState->topology;
      draw.primitive_restart = info.pInputAssemblyState->primitiveRestartEnable != VK_FALSE;
    }
  }
  if ((own & kGeometrySubset) == 0) return;
  if ((draw.other_stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT) != 0 &&
      info.pTessellationState) {
    draw.patch_control_points = info.pTessellationState->patchControlPoints;
  }
  if (info.pRasterizationState) read_raster(*info.pRasterizationState, pipeline.fixed);
}

void read_fragment_state(const Device& device, const VkGraphicsPipelineCreateInfo& info,
                         Subsets own, PipelineObject& pipeline) {
  if ((own & kGeometrySubset) != 0 && info.pViewportState)
    read_viewport(*info.pViewportState, pipeline);
  if ((own & (kFragmentSubset | kOutputSubset)) == 0) return;
  const bool has_output = (own & kOutputSubset) != 0;
  const PipelineTargets targets = targets_of(device, info);
  // Without a render pass, only the output's subset names the formats.
  const bool may_test = targets.depth_stencil || (!has_output && info.renderPass == VK_NULL_HANDLE);
  if ((own & kFragmentSubset) != 0 && may_test && info.pDepthStencilState) {
    pipeline.fixed.draw.depth_stencil = read_depth_stencil(*info.pDepthStencilState);
  }
  if (!has_output) return;
  if (info.pMultisampleState) read_multisample(*info.pMultisampleState, pipeline);
  if (targets.colour && info.pColorBlendState) read_blend(*info.pColorBlendState, pipeline);
}

}  // namespace

Subsets own_subsets(const VkGraphicsPipelineCreateInfo& info) {
  if (const auto* given = find_in_chain<VkGraphicsPipelineLibraryCreateInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT)) {
    return given->flags;
  }
  const bool whole =
      (info.flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) == 0 && libraries_of(info).empty();
  return whole ? kVertexInputSubset | kShaderSubsets | kOutputSubset : 0;
}

void read_graphics_state(const Device& device, const VkGraphicsPipelineCreateInfo& info,
                         PipelineObject& pipeline) {
  const Subsets own = pipeline.subsets = own_subsets(info);
  if (const auto* dynamic = info.pDynamicState; dynamic != nullptr && own != 0) {
    pipeline.dynamic.assign(dynamic->pDynamicStates,
                            dynamic->pDynamicStates + dynamic->dynamicStateCount);
  }
  for (VkPipeline handle : libraries_of(info)) {
    if (const auto library = device.pipelines.find(handle)) link_library(*library, pipeline);
  }
  read_geometry_state(info, own, pipeline);
  if (!pipeline.fixed.draw.raster.discard ||
      is_dynamic(pipeline, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE)) {
    read_fragment_state(device, info, own, pipeline);
  }
}

}  // namespace tilecast::layer
