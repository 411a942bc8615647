// Device memory, buffers and their views.
#include <span>

#include "capture/layer/objects/hooks.h"
#include "capture/layer/objects/substitutes.h"

namespace tilecast::layer {
namespace {

VkResult allocate_memory(VkDevice handle, const VkMemoryAllocateInfo* info,
                         const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  Device& device = device_of(handle);
  const bool lazy = (lazy_memory_types(device) >> info->memoryTypeIndex & 1) != 0;
  VkMemoryAllocateInfo host_info = *info;
  if (lazy) host_info.memoryTypeIndex = lazy_memory_substitute(device);
  const VkResult result = device.next.vkAllocateMemory(handle, &host_info, allocator, memory);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard lock(state_mutex());
  device.memories.add(*memory, {lazy});
  return result;
}

// The driver must not be asked about memory that it did not allocate lazily.
void get_memory_commitment(VkDevice, VkDeviceMemory, VkDeviceSize* committed_bytes) {
  *committed_bytes = 0;
}

VkBufferCreateInfo host_buffer_info(VkBufferCreateInfo info) {
  info.usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
  return info;
}

VkResult create_buffer(VkDevice handle, const VkBufferCreateInfo* info,
                       const VkAllocationCallbacks* allocator, VkBuffer* buffer) {
  Device& device = device_of(handle);
  const VkBufferCreateInfo host_info = host_buffer_info(*info);
  const VkResult result = device.next.vkCreateBuffer(handle, &host_info, allocator, buffer);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard lock(state_mutex());
  device.buffers.add(*buffer, {*buffer, {.size_bytes = info->size, .usage = info->usage}});
  return result;
}

void get_planned_buffer_requirements(VkDevice handle, const VkDeviceBufferMemoryRequirements* info,
                                     VkMemoryRequirements2* requirements) {
  const VkBufferCreateInfo host_info = host_buffer_info(*info->pCreateInfo);
  VkDeviceBufferMemoryRequirements question = *info;
  question.pCreateInfo = &host_info;
  device_of(handle).next.vkGetDeviceBufferMemoryRequirements(handle, &question, requirements);
}

void note_buffer_memory(Device& device, VkBuffer handle, VkDeviceMemory memory,
                        VkDeviceSize offset_bytes) {
  const std::lock_guard lock(state_mutex());
  if (const auto buffer = device.buffers.find(handle)) {
    buffer->binding = {device.memories.find(memory), offset_bytes};
  }
}

VkResult bind_buffer_memory(VkDevice handle, VkBuffer buffer, VkDeviceMemory memory,
                            VkDeviceSize offset_bytes) {
  Device& device = device_of(handle);
  note_buffer_memory(device, buffer, memory, offset_bytes);
  return device.next.vkBindBufferMemory(handle, buffer, memory, offset_bytes);
}

VkResult bind_buffer_memory2(VkDevice handle, uint32_t count, const VkBindBufferMemoryInfo* infos) {
  Device& device = device_of(handle);
  for (const auto& info : std::span(infos, count)) {
    note_buffer_memory(device, info.buffer, info.memory, info.memoryOffset);
  }
  return device.next.vkBindBufferMemory2(handle, count, infos);
}

VkDeviceAddress get_buffer_address(VkDevice handle, const VkBufferDeviceAddressInfo* info) {
  Device& device = device_of(handle);
  const VkDeviceAddress address = device.next.vkGetBufferDeviceAddress(handle, info);
  const std::lock_guard lock(state_mutex());
  if (const auto buffer = device.buffers.find(info->buffer)) {
    buffer->description.device_address = address;
  }
  return address;
}

BufferViewObject describe_buffer_view(const Device&, const VkBufferViewCreateInfo& info) {
  return {{info.buffer, info.offset, info.range}, info.format};
}

}  // namespace

void add_buffer_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkAllocateMemory, allocate_memory);
  TILECAST_HOOK_DESTROY(hooks, vkFreeMemory, memories);
  TILECAST_HOOK(hooks, vkGetDeviceMemoryCommitment, get_memory_commitment);
  TILECAST_HOOK(hooks, vkCreateBuffer, create_buffer);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyBuffer, buffers);
  TILECAST_HOOK(hooks, vkGetDeviceBufferMemoryRequirements, get_planned_buffer_requirements);
  TILECAST_HOOK(hooks, vkBindBufferMemory, bind_buffer_memory);
  TILECAST_HOOK(hooks, vkBindBufferMemory2, bind_buffer_memory2);
  TILECAST_HOOK(hooks, vkGetBufferDeviceAddress, get_buffer_address);
  TILECAST_HOOK_CREATE(hooks, vkCreateBufferView, buffer_views, describe_buffer_view);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyBufferView, buffer_views);
}

}  // namespace tilecast::layer
