// Vulkan without a window. Everything made from a Device must be destroyed before it.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <string>
#include <vector>

#include "device/vulkan/owned.h"

namespace tilecast::device {

struct DeviceOptions {
  // Part of the device's name, such as "llvmpipe". Empty takes the most capable kind of device.
  std::string name;
  bool robust_buffer_access = false;
  std::vector<const char*> extensions;
  void* extension_features = nullptr;  // a chain, in which all that the driver has is enabled
};

// Every feature that the driver has is enabled, except for robustness, which changes shaders.
struct Features {
  VkPhysicalDeviceFeatures core{};
  VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

struct MemoryRequest {
  VkMemoryRequirements requirements{};
  VkMemoryPropertyFlags required = 0;
  VkMemoryPropertyFlags preferred = 0;
  bool device_address = false;
};

class Device {
 public:
  // Throws InputError if no device with Vulkan 1.2 matches.
  explicit Device(const DeviceOptions& options = {});

  VkDevice handle() const { return device_.get(); }
  VkPhysicalDevice physical() const { return physical_; }
  const VkPhysicalDeviceProperties& properties() const { return properties_; }
  const Features& features() const { return features_; }
  uint32_t queue_family() const { return queue_family_; }
  // All the queues of the first family that draws and computes.
  const std::vector<VkQueue>& queues() const { return queues_; }
  VkQueue queue() const { return queues_.front(); }

  // Whether optimally tiled images of `format` have all of `features`.
  bool supports(VkFormat format, VkFormatFeatureFlags features) const;

  Owned<VkDeviceMemory> allocate(const MemoryRequest& request) const;

  // Debug names and labels, which captures and other tools show.
  void set_name(VkObjectType type, const void* object, const std::string& name) const;
  void begin_label(VkCommandBuffer commands, const std::string& name) const;
  void end_label(VkCommandBuffer commands) const;

  // Stands in for a present: sends the label by which capture tools know that a frame has ended.
  void end_frame() const;

 private:
  void create_instance();
  void create_device(const DeviceOptions& options);

  Owned<VkInstance> instance_;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  Features features_;
  uint32_t queue_family_ = 0;
  Owned<VkDevice> device_;
  std::vector<VkQueue> queues_;
  PFN_vkSetDebugUtilsObjectNameEXT set_name_ = nullptr;
  PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
  PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;
  PFN_vkQueueInsertDebugUtilsLabelEXT insert_queue_label_ = nullptr;
};

}  // namespace tilecast::device
