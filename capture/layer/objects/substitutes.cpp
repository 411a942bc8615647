#include "capture/layer/objects/substitutes.h"

#include "formats/decompress.h"

namespace tilecast::layer {

VkImageUsageFlags host_usage(VkImageUsageFlags usage) {
  return (usage & ~VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
}

bool is_emulated(VkPhysicalDevice physical, VkFormat format) {
  if (format < VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK || format > VK_FORMAT_ASTC_12x12_SRGB_BLOCK) {
    return false;
  }
  VkFormatProperties properties;
  instance_of(physical).next.vkGetPhysicalDeviceFormatProperties(physical, format, &properties);
  return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) == 0;
}

VkFormat host_format(VkPhysicalDevice physical, VkFormat format) {
  return is_emulated(physical, format) ? decompressed_format(format) : format;
}

std::optional<uint32_t> find_memory_type(const VkPhysicalDeviceMemoryProperties& memory,
                                         VkMemoryPropertyFlags properties, uint32_t allowed) {
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    const bool has_all = (memory.memoryTypes[type].propertyFlags & properties) == properties;
    if (has_all && (allowed >> type & 1) != 0) return type;
  }
  return std::nullopt;
}

uint32_t lazy_memory_types(const Device& device) {
  uint32_t types = 0;
  while (const auto type = find_memory_type(device.shown_memory,
                                            VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT, ~types)) {
    types |= 1U << *type;
  }
  return types;
}

uint32_t lazy_memory_substitute(const Device& device) {
  return find_memory_type(device.memory, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                          ~lazy_memory_types(device))
      .value_or(0);
}

}  // namespace tilecast::layer
