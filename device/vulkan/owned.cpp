#include "device/vulkan/owned.h"

#include <string>

#include "base/error.h"

namespace tilecast::device {

void check(VkResult result, const char* call) {
  if (result >= VK_SUCCESS) return;
  const auto cause = [result]() -> std::string {
    switch (result) {
      case VK_ERROR_OUT_OF_HOST_MEMORY:
      case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of memory";
      case VK_ERROR_DEVICE_LOST:
        return "the device was lost";
      case VK_ERROR_LAYER_NOT_PRESENT:
        return "an enabled Vulkan layer is not installed";
      case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver was found (mesa-vulkan-drivers has one that needs no GPU)";
      default:
        return "VkResult " + std::to_string(result);
    }
  };
  throw InputError(std::string(call) + " failed: " + cause());
}

}  // namespace tilecast::device
