// How texels are filtered, as both a captured frame and a running shader describe it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>

namespace tilecast {

struct Sampler {
  VkFilter mag_filter = VK_FILTER_NEAREST;
  VkFilter min_filter = VK_FILTER_NEAREST;
  VkSamplerMipmapMode mipmap_mode = VK_SAMPLER_MIPMAP_MODE_NEAREST;
  std::array<VkSamplerAddressMode, 3> address_modes{};
  float lod_bias = 0;
  float min_lod = 0;
  float max_lod = VK_LOD_CLAMP_NONE;
  float max_anisotropy = 1;
  bool compare = false;
  VkCompareOp compare_op = VK_COMPARE_OP_NEVER;
  std::array<uint32_t, 4> border_bits{};  // floats, or integers for an integer border colour
  bool unnormalized = false;
};

}  // namespace tilecast
