// An image as a shader sees it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "formats/sampler.h"

namespace tilecast::shader {

struct TextureView {
  uint32_t id = 0;  // the caller's name for the image, reported back in profiles
  VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
  VkComponentMapping swizzle{};
  VkExtent3D extent{1, 1, 1};  // of the view's first level
  uint32_t levels = 1;
  uint32_t layers = 1;
  uint32_t samples = 1;
  // Bytes of one level: layers, slices, rows and texels, tightly packed. Called from any thread,
  // and only when values are needed, because it may have to unpack them. The result may be short
  // or empty, and what is missing reads as zero. Ranges of one level are contiguous in memory.
  std::function<std::span<const std::byte>(uint32_t level, uint64_t offset_bytes,
                                           uint64_t size_bytes)>
      read;
};

}  // namespace tilecast::shader
