// The layer's place in the loader's chain: instances, devices and the look-up of functions.
#include <array>
#include <span>
#include <string>

#include "capture/layer/entry/extensions.h"
#include "capture/layer/mobile/disguise.h"
#include "capture/layer/objects/hooks.h"
#include "capture/layer/record/recorder.h"
#include "capture/layer/session/queues.h"
#include "capture/layer/session/schedule.h"
#include "capture/layer/session/session.h"

namespace tilecast::layer {
namespace {

constexpr uint32_t kLoaderInterfaceVersion = 2;

const HookTable& hook_table();

// The loader's chain is meant to be changed by each layer.
template <typename Info>
Info* loader_info(const void* chain, VkStructureType type, VkLayerFunction function) {
  const Info* info = find_in_chain<Info>(chain, type);
  while (info != nullptr && info->function != function) {
    info = find_in_chain<Info>(info->pNext, type);
  }
  return const_cast<Info*>(info);
}

// A function has up to three names. That of an extension works only if the program enabled it, and
// that of the core only from some version on.
template <typename Handle>
PFN_vkVoidFunction load_function(PFN_vkVoidFunction (*look_up)(Handle, const char*), Handle handle,
                                 std::string_view name, bool core_first) {
  using Suffixes = std::array<const char*, 3>;
  for (const char* suffix : core_first ? Suffixes{"", "KHR", "EXT"} : Suffixes{"KHR", "EXT", ""}) {
    const std::string full_name = std::string(core_name(name)) + suffix;
    if (const PFN_vkVoidFunction function = look_up(handle, full_name.c_str())) return function;
  }
  return nullptr;
}

#define TILECAST_LOAD(name) next.name = reinterpret_cast<PFN_##name>(load(#name));

void load_functions(Instance& instance, bool core_first) {
  InstanceFunctions& next = instance.next;
  const auto load = [&](std::string_view name) {
    return load_function(next.vkGetInstanceProcAddr, instance.handle, name, core_first);
  };
  TILECAST_INSTANCE_FUNCTIONS(TILECAST_LOAD)
}

void load_functions(Device& device) {
  DeviceFunctions& next = device.next;
  const auto load = [&](std::string_view name) {
    const PFN_vkVoidFunction function =
        load_function(next.vkGetDeviceProcAddr, device.handle, name, false);
    if (function != nullptr || name.find("DebugUtils") == name.npos) return function;
    // The loader lets a program call these even if it has not enabled their extension.
    const Instance& instance = *device.instance;
    return load_function(instance.next.vkGetInstanceProcAddr, instance.handle, name, false);
  };
  TILECAST_DEVICE_FUNCTIONS(TILECAST_LOAD)
  for (const std::string_view name : hook_table().commands()) {
    device.next_commands.push_back(load(name));
  }
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                         VkInstance* created) {
  auto* link = loader_info<VkLayerInstanceCreateInfo>(
      info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
  if (link == nullptr) return VK_ERROR_INITIALIZATION_FAILED;
  auto instance = std::make_unique<Instance>();
  instance->next.vkGetInstanceProcAddr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(
      instance->next.vkGetInstanceProcAddr(nullptr, "vkCreateInstance"));
  const VkResult result = create(info, allocator, created);
  if (result != VK_SUCCESS) return result;

  instance->handle = *created;
  const VkApplicationInfo* application = info->pApplicationInfo;
  load_functions(*instance,
                 application != nullptr && application->apiVersion >= VK_API_VERSION_1_1);
  const std::lock_guard lock(state_mutex());
  start_session();
  instance->disguise = session().options().disguise;
  instances().add(dispatch_key(*created), std::move(instance));
  return result;
}

void destroy_instance(VkInstance handle, const VkAllocationCallbacks* allocator) {
  if (handle == VK_NULL_HANDLE) return;
  instances().take(dispatch_key(handle))->next.vkDestroyInstance(handle, allocator);
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkDevice* created) {
  for (const char* name : std::span(info->ppEnabledExtensionNames, info->enabledExtensionCount)) {
    if (!is_understood(name)) return VK_ERROR_EXTENSION_NOT_PRESENT;
  }
  constexpr VkStructureType kLoaderType = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
  auto* link = loader_info<VkLayerDeviceCreateInfo>(info->pNext, kLoaderType, VK_LAYER_LINK_INFO);
  const auto* callback =
      loader_info<VkLayerDeviceCreateInfo>(info->pNext, kLoaderType, VK_LOADER_DATA_CALLBACK);
  if (link == nullptr || callback == nullptr) return VK_ERROR_INITIALIZATION_FAILED;

  const Instance& instance = instance_of(physical);
  auto device = std::make_unique<Device>();
  device->physical = physical;
  device->instance = &instance;
  device->set_loader_data = callback->u.pfnSetDeviceLoaderData;
  device->next.vkGetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
  const auto create = reinterpret_cast<PFN_vkCreateDevice>(
      link->u.pLayerInfo->pfnNextGetInstanceProcAddr(instance.handle, "vkCreateDevice"));
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;

  Arena arena;
  VkDeviceCreateInfo host_info = *info;
  device->emulates_textures = drop_emulated_features(physical, host_info, arena) ||
                              instance.disguise.offer_mobile_textures || instance.disguise.textures;
  const VkResult result = create(physical, &host_info, allocator, created);
  if (result != VK_SUCCESS) return result;

  device->handle = *created;
  load_functions(*device);
  VkPhysicalDeviceProperties properties;
  instance.next.vkGetPhysicalDeviceProperties(physical, &properties);
  device->name = properties.deviceName;
  instance.next.vkGetPhysicalDeviceMemoryProperties(physical, &device->memory);
  device->shown_memory = device->memory;
  disguise_memory(instance.disguise, device->shown_memory);
  devices().add(dispatch_key(*created), std::move(device));
  const std::lock_guard lock(state_mutex());
  session().device_created();
  return result;
}

void destroy_device(VkDevice handle, const VkAllocationCallbacks* allocator) {
  if (handle == VK_NULL_HANDLE) return;
  const std::unique_ptr<Device> device = devices().take(dispatch_key(handle));
  command_logs().erase_if([&](const CommandLog& log) { return log.device == device.get(); });
  {
    const std::lock_guard lock(state_mutex());
    forget_schedule(*device);
    destroy_unused_layouts(*device);
    if (devices().empty()) session().last_device_destroyed();
  }
  device->next.vkDestroyDevice(handle, allocator);
}

// A function that the next layer lacks is not offered either.
PFN_vkVoidFunction choose_function(const char* name, PFN_vkVoidFunction next) {
  const PFN_vkVoidFunction hook = hook_table().find(name);
  return next != nullptr && hook != nullptr ? hook : next;
}

PFN_vkVoidFunction get_device_function(VkDevice handle, const char* name) {
  if (std::string_view(name) == "vkGetDeviceProcAddr") return hook_table().find(name);
  return choose_function(name, device_of(handle).next.vkGetDeviceProcAddr(handle, name));
}

PFN_vkVoidFunction get_instance_function(VkInstance handle, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkCreateInstance" || wanted == "vkCreateDevice" || wanted.ends_with("ProcAddr")) {
    return hook_table().find(name);
  }
  if (handle == VK_NULL_HANDLE) return nullptr;
  return choose_function(name, instance_of(handle).next.vkGetInstanceProcAddr(handle, name));
}

HookTable* make_hook_table() {
  auto* hooks = new HookTable;
  TILECAST_HOOK(*hooks, vkGetInstanceProcAddr, get_instance_function);
  TILECAST_HOOK(*hooks, vkGetDeviceProcAddr, get_device_function);
  TILECAST_HOOK(*hooks, vkCreateInstance, create_instance);
  TILECAST_HOOK(*hooks, vkDestroyInstance, destroy_instance);
  TILECAST_HOOK(*hooks, vkCreateDevice, create_device);
  TILECAST_HOOK(*hooks, vkDestroyDevice, destroy_device);
  TILECAST_HOOK(*hooks, vkEnumerateDeviceExtensionProperties, enumerate_device_extensions);
  for (const auto add :
       {add_disguise_hooks, add_buffer_hooks, add_image_hooks, add_descriptor_hooks,
        add_pipeline_hooks, add_render_pass_hooks, add_synchronisation_hooks, add_name_hooks,
        add_command_buffer_hooks, add_queue_hooks, add_binding_commands, add_state_commands,
        add_render_pass_commands, add_draw_commands, add_dispatch_commands, add_transfer_commands,
        add_barrier_commands, add_scope_commands}) {
    add(*hooks);
  }
  return hooks;
}

// Never destroyed, like all that lasting() holds.
const HookTable& hook_table() {
  static const HookTable* const hooks = make_hook_table();
  return *hooks;
}

}  // namespace
}  // namespace tilecast::layer

extern "C" __attribute__((visibility("default"))) VkResult vkNegotiateLoaderLayerInterfaceVersion(
    VkNegotiateLayerInterface* pVersionStruct) {  // NOLINT(readability-identifier-naming)
  using namespace tilecast::layer;
  if (pVersionStruct->loaderLayerInterfaceVersion < kLoaderInterfaceVersion) {
    return VK_ERROR_INITIALIZATION_FAILED;
  }
  pVersionStruct->loaderLayerInterfaceVersion = kLoaderInterfaceVersion;
  pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
  pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
