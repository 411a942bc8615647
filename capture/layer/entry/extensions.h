// The device extensions that the program is offered. Playback would drop the commands of any other.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string_view>

namespace tilecast::layer {

bool is_understood(std::string_view extension);

VkResult enumerate_device_extensions(VkPhysicalDevice physical, const char* layer_name,
                                     uint32_t* count, VkExtensionProperties* extensions);

}  // namespace tilecast::layer
