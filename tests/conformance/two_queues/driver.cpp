// lavapipe with a second queue, which no version of it has. The second passes its work to the
// first, so a semaphore's signal must be submitted before its wait. For one device only.
#include <dlfcn.h>
#include <vulkan/vk_icd.h>

#include <map>
#include <string_view>

namespace {

void* const kLavapipe = dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_LOCAL);

template <typename Function>
Function exported(const char* name) {
  return reinterpret_cast<Function>(dlsym(kLavapipe, name));
}

std::map<std::string_view, PFN_vkVoidFunction> originals;
#define ORIGINAL(name) reinterpret_cast<PFN_##name>(originals.at(#name))

VkQueue real_queue = VK_NULL_HANDLE;
VK_LOADER_DATA second_queue{ICD_LOADER_MAGIC};

void get_families(VkPhysicalDevice gpu, uint32_t* count, VkQueueFamilyProperties* families) {
  ORIGINAL(vkGetPhysicalDeviceQueueFamilyProperties)(gpu, count, families);
  if (families != nullptr) families->queueCount = 2;
}

VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo* wanted,
                       const VkAllocationCallbacks* allocator, VkDevice* device) {
  VkDeviceQueueCreateInfo one_queue = *wanted->pQueueCreateInfos;
  one_queue.queueCount = 1;
  VkDeviceCreateInfo info = *wanted;
  info.pQueueCreateInfos = &one_queue;
  return ORIGINAL(vkCreateDevice)(gpu, &info, allocator, device);
}

void get_queue(VkDevice device, uint32_t family, uint32_t index, VkQueue* queue) {
  ORIGINAL(vkGetDeviceQueue)(device, family, 0, &real_queue);
  *queue = index == 0 ? real_queue : reinterpret_cast<VkQueue>(&second_queue);
}

VkResult submit(VkQueue, uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
  return ORIGINAL(vkQueueSubmit)(real_queue, count, submits, fence);
}

VkResult wait_idle(VkQueue) { return ORIGINAL(vkQueueWaitIdle)(real_queue); }

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name);

PFN_vkVoidFunction replace(const char* name, PFN_vkVoidFunction original) {
  const auto erased = [](auto function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  static const std::map<std::string_view, PFN_vkVoidFunction> kReplacements = {
      {"vkGetPhysicalDeviceQueueFamilyProperties", erased(get_families)},
      {"vkCreateDevice", erased(create_device)},
      {"vkGetDeviceProcAddr", erased(get_device_function)},
      {"vkGetDeviceQueue", erased(get_queue)},
      {"vkQueueSubmit", erased(submit)},
      {"vkQueueWaitIdle", erased(wait_idle)}};
  const auto found = kReplacements.find(name);
  if (original == nullptr || found == kReplacements.end()) return original;
  originals[found->first] = original;
  return found->second;
}

PFN_vkVoidFunction get_device_function(VkDevice device, const char* name) {
  return replace(name, ORIGINAL(vkGetDeviceProcAddr)(device, name));
}

}  // namespace

extern "C" [[gnu::visibility("default")]] VkResult vk_icdNegotiateLoaderICDInterfaceVersion(
    uint32_t* version) {
  return exported<PFN_vkNegotiateLoaderICDInterfaceVersion>(__func__)(version);
}

extern "C" [[gnu::visibility("default")]] PFN_vkVoidFunction vk_icdGetInstanceProcAddr(
    VkInstance instance, const char* name) {
  return replace(name, exported<PFN_vkGetInstanceProcAddr>(__func__)(instance, name));
}
