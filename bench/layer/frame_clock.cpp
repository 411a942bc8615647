// A Vulkan layer for one device. At each present it appends the wall and processor time so far, in
// milliseconds, to the file FRAME_CLOCK_FILE. After FRAME_CLOCK_FRAMES presents it ends the
// program.
#include <vulkan/vk_layer.h>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <string_view>

namespace {

PFN_vkGetInstanceProcAddr next_instance_function;
PFN_vkGetDeviceProcAddr next_device_function;
PFN_vkQueuePresentKHR next_present;
VkInstance instance;

// Takes this layer's link off the loader's chain.
template <typename Info>
auto take_link(const void* chain, VkStructureType type) {
  auto* info = static_cast<Info*>(const_cast<void*>(chain));
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
    info = static_cast<Info*>(const_cast<void*>(info->pNext));
  }
  auto* link = info->u.pLayerInfo;
  info->u.pLayerInfo = link->pNext;
  return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* created) {
  next_instance_function = take_link<VkLayerInstanceCreateInfo>(
                               info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                               ->pfnNextGetInstanceProcAddr;
  const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(
      next_instance_function(nullptr, "vkCreateInstance"))(info, allocator, created);
  instance = *created;
  return result;
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* created) {
  next_device_function =
      take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  return reinterpret_cast<PFN_vkCreateDevice>(next_instance_function(instance, "vkCreateDevice"))(
      physical, info, allocator, created);
}

VkResult present(VkQueue queue, const VkPresentInfoKHR* info) {
  static std::ofstream file(std::getenv("FRAME_CLOCK_FILE"));
  static int frames_left = std::stoi(std::getenv("FRAME_CLOCK_FRAMES"));
  const std::chrono::duration<double, std::milli> wall =
      std::chrono::steady_clock::now().time_since_epoch();
  file << std::fixed << wall.count() << ' ' << 1e3 * double(std::clock()) / CLOCKS_PER_SEC << '\n'
       << std::flush;
  if (--frames_left == 0) std::_Exit(EXIT_SUCCESS);
  return next_present(queue, info);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
  const PFN_vkVoidFunction next = next_device_function(device, name);
  if (next == nullptr || std::string_view(name) != "vkQueuePresentKHR") return next;
  next_present = reinterpret_cast<PFN_vkQueuePresentKHR>(next);
  return reinterpret_cast<PFN_vkVoidFunction>(present);
}

PFN_vkVoidFunction instance_function(VkInstance owner, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkCreateInstance") return reinterpret_cast<PFN_vkVoidFunction>(create_instance);
  if (wanted == "vkCreateDevice") return reinterpret_cast<PFN_vkVoidFunction>(create_device);
  return next_instance_function != nullptr ? next_instance_function(owner, name) : nullptr;
}

}  // namespace

extern "C" __attribute__((visibility("default"))) VkResult vkNegotiateLoaderLayerInterfaceVersion(
    VkNegotiateLayerInterface* pVersionStruct) {  // NOLINT(readability-identifier-naming)
  pVersionStruct->pfnGetInstanceProcAddr = instance_function;
  pVersionStruct->pfnGetDeviceProcAddr = device_function;
  return VK_SUCCESS;
}
