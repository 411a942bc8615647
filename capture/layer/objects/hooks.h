// The hooks that keep a Device's tables in step with the program's objects.
#pragma once

#include <mutex>

#include "capture/layer/dispatch/hook_table.h"
#include "capture/layer/objects/device.h"

namespace tilecast::layer {

void add_buffer_hooks(HookTable& hooks);
void add_image_hooks(HookTable& hooks);
void add_descriptor_hooks(HookTable& hooks);
void add_pipeline_hooks(HookTable& hooks);
void add_render_pass_hooks(HookTable& hooks);
void add_synchronisation_hooks(HookTable& hooks);
void add_name_hooks(HookTable& hooks);

// Destroys the retired pipeline layouts that no command log holds any more.
void destroy_unused_layouts(Device& device);

// A hook that creates an object and remembers what `Describe(device, info)` makes of it.
template <auto Create, auto Table, auto Describe, typename Info, typename Handle>
VkResult create_object(VkDevice handle, const Info* info, const VkAllocationCallbacks* allocator,
                       Handle* created) {
  Device& device = device_of(handle);
  const VkResult result = (device.next.*Create)(handle, info, allocator, created);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard lock(state_mutex());
  (device.*Table).add(*created, Describe(device, *info));
  return result;
}

// Forgets first, because another thread may get the same handle as soon as it is free.
template <auto Destroy, auto Table, typename Handle>
void destroy_object(VkDevice handle, Handle object, const VkAllocationCallbacks* allocator) {
  Device& device = device_of(handle);
  {
    const std::lock_guard lock(state_mutex());
    (device.*Table).erase(object);
  }
  (device.next.*Destroy)(handle, object, allocator);
}

#define TILECAST_HOOK_CREATE(hooks, name, table, describe) \
  TILECAST_HOOK(hooks, name, create_object<&DeviceFunctions::name, &Device::table, describe>)
#define TILECAST_HOOK_DESTROY(hooks, name, table) \
  TILECAST_HOOK(hooks, name, destroy_object<&DeviceFunctions::name, &Device::table>)

}  // namespace tilecast::layer
