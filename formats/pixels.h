#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace tilecast {

// Tightly packed rows of texels or blocks. For depth or stencil, give the aspect_format(). Bytes
// that are missing at the end read as zero.
struct Pixels {
  std::span<const std::byte> bytes;
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t width = 0;
  uint32_t height = 0;
};

}  // namespace tilecast
