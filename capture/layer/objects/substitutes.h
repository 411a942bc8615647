// Where the driver is asked for something other than what the program asked for.
#pragma once

#include <optional>

#include "capture/layer/objects/device.h"

namespace tilecast::layer {

// Every image can be read back, which a transient one cannot.
VkImageUsageFlags host_usage(VkImageUsageFlags usage);

// Whether the format is ASTC or ETC2 and the driver lacks it.
bool is_emulated(VkPhysicalDevice physical, VkFormat format);
VkFormat host_format(VkPhysicalDevice physical, VkFormat format);

// The first of the `allowed` types that has all those properties.
std::optional<uint32_t> find_memory_type(const VkPhysicalDeviceMemoryProperties& memory,
                                         VkMemoryPropertyFlags properties,
                                         uint32_t allowed = ~uint32_t{0});

// A bit for each lazily allocated type that the program sees.
uint32_t lazy_memory_types(const Device& device);

// The type that stands in for them, since no image is transient.
uint32_t lazy_memory_substitute(const Device& device);

}  // namespace tilecast::layer
