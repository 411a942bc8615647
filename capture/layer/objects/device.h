// The layer's record of each instance, device and queue.
#pragma once

#include <vulkan/vk_layer.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "capture/layer/dispatch/functions.h"
#include "capture/layer/dispatch/handle_map.h"
#include "capture/layer/objects/objects.h"
#include "formats/format.h"

namespace tilecast::layer {

// How the device appears to the program.
struct Disguise {
  std::string gpu_name;  // empty: as itself
  uint32_t vendor_id = 0;
  std::optional<std::set<Compression>> textures;  // unless given, those of the driver
  bool offer_mobile_textures = false;             // ASTC and ETC2 besides
};

struct Instance {
  VkInstance handle = VK_NULL_HANDLE;
  InstanceFunctions next;
  Disguise disguise;
};

struct Device;

struct Queue {
  VkQueue handle = VK_NULL_HANDLE;
  Device* device = nullptr;
  uint32_t family = 0;
  std::vector<std::string> labels;
  // A submit that had to wait runs on the thread that unblocks it, which may race with a present.
  std::mutex driver_mutex;
};

struct Device {
  VkDevice handle = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  const Instance* instance = nullptr;
  std::string name;
  DeviceFunctions next;
  std::vector<PFN_vkVoidFunction> next_commands;
  PFN_vkSetDeviceLoaderData set_loader_data = nullptr;
  VkPhysicalDeviceMemoryProperties memory{};        // the driver's
  VkPhysicalDeviceMemoryProperties shown_memory{};  // the program's
  // Uploads to emulated textures need the command log, also after the capture.
  std::atomic<bool> emulates_textures = false;

  // The rest is guarded by state_mutex().
  std::unordered_map<VkQueue, Queue> queues;
  ObjectTable<VkDeviceMemory, MemoryObject> memories;
  ObjectTable<VkBuffer, BufferObject> buffers;
  ObjectTable<VkBufferView, BufferViewObject> buffer_views;
  ObjectTable<VkImage, ImageObject> images;
  ObjectTable<VkImageView, ImageViewObject> image_views;
  ObjectTable<VkSampler, Sampler> samplers;
  ObjectTable<VkSwapchainKHR, SwapchainObject> swapchains;
  ObjectTable<VkDescriptorSetLayout, SetLayoutObject> set_layouts;
  ObjectTable<VkDescriptorPool, SetPoolObject> set_pools;
  ObjectTable<VkDescriptorSet, SetObject> sets;
  ObjectTable<VkDescriptorUpdateTemplate, UpdateTemplateObject> update_templates;
  ObjectTable<VkPipelineLayout, PipelineLayoutObject> pipeline_layouts;
  ObjectTable<VkShaderModule, ShaderModuleObject> shader_modules;
  ObjectTable<VkPipeline, PipelineObject> pipelines;
  ObjectTable<VkRenderPass, RenderPassObject> render_passes;
  ObjectTable<VkFramebuffer, FramebufferObject> framebuffers;
  ObjectTable<VkCommandPool, CommandPoolObject> command_pools;
  ObjectTable<VkQueryPool, QueryPoolObject> query_pools;
  ObjectTable<VkSemaphore, SemaphoreObject> semaphores;
  // Destroyed by the program, but still named in a command log.
  std::vector<VkPipelineLayout> retired_layouts;
  bool has_made_swapchain = false;
};

// Guards every device's objects, and the capture.
inline std::mutex& state_mutex() { return lasting<std::mutex>(); }

inline HandleMap<Instance>& instances() { return lasting<HandleMap<Instance>>(); }
inline HandleMap<Device>& devices() { return lasting<HandleMap<Device>>(); }
inline Instance& instance_of(void* handle) { return instances().at(dispatch_key(handle)); }
inline Device& device_of(void* handle) { return devices().at(dispatch_key(handle)); }

}  // namespace tilecast::layer
