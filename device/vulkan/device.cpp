#include "device/vulkan/device.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"

namespace tilecast::device {
namespace {

constexpr const char* kFrameEndLabel = "vr-marker,frame_end,type,application";

VkPhysicalDevice choose_physical_device(VkInstance instance, const std::string& name) {
  uint32_t count = 0;
  check(vkEnumeratePhysicalDevices(instance, &count, nullptr), "vkEnumeratePhysicalDevices");
  std::vector<VkPhysicalDevice> candidates(count);
  check(vkEnumeratePhysicalDevices(instance, &count, candidates.data()),
        "vkEnumeratePhysicalDevices");

  constexpr std::array kBestFirst = {VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                                     VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                     VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
                                     VK_PHYSICAL_DEVICE_TYPE_CPU, VK_PHYSICAL_DEVICE_TYPE_OTHER};
  for (const VkPhysicalDeviceType type : kBestFirst) {
    for (VkPhysicalDevice candidate : candidates) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(candidate, &properties);
      if (properties.deviceType == type && properties.apiVersion >= VK_API_VERSION_1_2 &&
          lower_case(properties.deviceName).find(lower_case(name)) != std::string::npos) {
        return candidate;
      }
    }
  }
  throw InputError("no Vulkan 1.2 device was found" +
                   (name.empty() ? "" : " whose name contains '" + name + "'"));
}

struct QueueFamily {
  uint32_t index;
  uint32_t queue_count;
};

QueueFamily find_universal_family(VkPhysicalDevice physical) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  for (uint32_t i = 0; i < count; ++i) {
    if ((families[i].queueFlags & kNeeded) == kNeeded) return {i, families[i].queueCount};
  }
  throw InputError("the Vulkan device has no queue that both draws and computes");
}

template <typename Function>
void load_function(VkInstance instance, const char* name, Function& function) {
  function = reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

}  // namespace

Device::Device(const DeviceOptions& options) {
  create_instance();
  physical_ = choose_physical_device(instance_.get(), options.name);
  vkGetPhysicalDeviceProperties(physical_, &properties_);
  create_device(options);
}

void Device::create_instance() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "tilecast",
                                      .apiVersion = VK_API_VERSION_1_3};
  const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;  // the loader provides it
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledExtensionCount = 1,
                                  .ppEnabledExtensionNames = &extension};
  VkInstance instance = VK_NULL_HANDLE;
  check(vkCreateInstance(&info, nullptr, &instance), "vkCreateInstance");
  instance_ = {instance, [instance] { vkDestroyInstance(instance, nullptr); }};
  load_function(instance, "vkSetDebugUtilsObjectNameEXT", set_name_);
  load_function(instance, "vkCmdBeginDebugUtilsLabelEXT", begin_label_);
  load_function(instance, "vkCmdEndDebugUtilsLabelEXT", end_label_);
  load_function(instance, "vkQueueInsertDebugUtilsLabelEXT", insert_queue_label_);
}

void Device::create_device(const DeviceOptions& options) {
  VkPhysicalDeviceFeatures2 chain{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features_.v11};
  features_.v11.pNext = &features_.v12;
  if (properties_.apiVersion >= VK_API_VERSION_1_3) features_.v12.pNext = &features_.v13;
  (features_.v12.pNext != nullptr ? features_.v13.pNext : features_.v12.pNext) =
      options.extension_features;
  vkGetPhysicalDeviceFeatures2(physical_, &chain);
  chain.features.robustBufferAccess = options.robust_buffer_access ? VK_TRUE : VK_FALSE;
  features_.v13.robustImageAccess = VK_FALSE;
  features_.core = chain.features;

  const QueueFamily family = find_universal_family(physical_);
  queue_family_ = family.index;
  const std::vector<float> priorities(family.queue_count, 1.0F);
  const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = family.index,
                                       .queueCount = family.queue_count,
                                       .pQueuePriorities = priorities.data()};
  const VkDeviceCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &chain,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queues,
      .enabledExtensionCount = static_cast<uint32_t>(options.extensions.size()),
      .ppEnabledExtensionNames = options.extensions.data()};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(physical_, &info, nullptr, &device), "vkCreateDevice");
  device_ = {device, [device] { vkDestroyDevice(device, nullptr); }};
  features_.v11.pNext = features_.v12.pNext = features_.v13.pNext = nullptr;

  queues_.resize(family.queue_count);
  for (uint32_t i = 0; i < family.queue_count; ++i) {
    vkGetDeviceQueue(device, family.index, i, &queues_[i]);
  }
}

bool Device::supports(VkFormat format, VkFormatFeatureFlags features) const {
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(physical_, format, &properties);
  return (properties.optimalTilingFeatures & features) == features;
}

Owned<VkDeviceMemory> Device::allocate(const MemoryRequest& request) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (const VkMemoryPropertyFlags wanted :
       {request.required | request.preferred, request.required}) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((request.requirements.memoryTypeBits >> type & 1U) == 0 ||
          (memory.memoryTypes[type].propertyFlags & wanted) != wanted) {
        continue;
      }
      const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                            .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
      const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                      request.device_address ? &flags : nullptr,
                                      request.requirements.size, type};
      return create(handle(), info, vkAllocateMemory, vkFreeMemory, "vkAllocateMemory");
    }
  }
  throw InputError("the Vulkan device has no suitable type of memory");
}

void Device::set_name(VkObjectType type, const void* object, const std::string& name) const {
  if (name.empty()) return;
  const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                           nullptr, type, reinterpret_cast<uint64_t>(object),
                                           name.c_str()};
  set_name_(handle(), &info);
}

void Device::begin_label(VkCommandBuffer commands, const std::string& name) const {
  const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name.c_str()};
  begin_label_(commands, &label);
}

void Device::end_label(VkCommandBuffer commands) const { end_label_(commands); }

void Device::end_frame() const {
  const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr,
                                   kFrameEndLabel};
  insert_queue_label_(queue(), &label);
}

}  // namespace tilecast::device
