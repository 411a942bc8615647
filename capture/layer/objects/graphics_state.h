// Reads a graphics pipeline's state, from its create info and from the libraries that it links.
#pragma once

#include "capture/layer/objects/device.h"

namespace tilecast::layer {

using Subsets = VkGraphicsPipelineLibraryFlagsEXT;
inline constexpr Subsets kVertexInputSubset =
    VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT;
inline constexpr Subsets kGeometrySubset =
    VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
inline constexpr Subsets kFragmentSubset = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
inline constexpr Subsets kOutputSubset =
    VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
inline constexpr Subsets kShaderSubsets = kGeometrySubset | kFragmentSubset;

// Those that the create info itself describes.
Subsets own_subsets(const VkGraphicsPipelineCreateInfo& info);

// The pipeline already has its own stages.
void read_graphics_state(const Device& device, const VkGraphicsPipelineCreateInfo& info,
                         PipelineObject& pipeline);

}  // namespace tilecast::layer
