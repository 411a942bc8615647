#include "capture/layer/log/command_log.h"

#include <span>

#include "capture/layer/objects/hooks.h"

namespace tilecast::layer {
namespace {

VkResult allocate_command_buffers(VkDevice handle, const VkCommandBufferAllocateInfo* info,
                                  VkCommandBuffer* buffers) {
  Device& device = device_of(handle);
  const VkResult result = device.next.vkAllocateCommandBuffers(handle, info, buffers);
  if (result != VK_SUCCESS) return result;
  for (VkCommandBuffer buffer : std::span(buffers, info->commandBufferCount)) {
    auto log = std::make_unique<CommandLog>();
    log->device = &device;
    log->pool = info->commandPool;
    command_logs().add(buffer, std::move(log));
  }
  return result;
}

void free_command_buffers(VkDevice handle, VkCommandPool pool, uint32_t count,
                          const VkCommandBuffer* buffers) {
  for (VkCommandBuffer buffer : std::span(buffers, count)) command_logs().take(buffer);
  device_of(handle).next.vkFreeCommandBuffers(handle, pool, count, buffers);
}

CommandPoolObject describe_command_pool(const Device&, const VkCommandPoolCreateInfo&) {
  return {};
}

void destroy_command_pool(VkDevice handle, VkCommandPool pool,
                          const VkAllocationCallbacks* allocator) {
  const Device& device = device_of(handle);
  command_logs().erase_if(
      [&](const CommandLog& log) { return log.device == &device && log.pool == pool; });
  destroy_object<&DeviceFunctions::vkDestroyCommandPool, &Device::command_pools>(handle, pool,
                                                                                 allocator);
}

VkResult begin_command_buffer(VkCommandBuffer buffer, const VkCommandBufferBeginInfo* info) {
  CommandLog& log = command_logs().at(buffer);
  log.active = logging_wanted() || log.device->emulates_textures;
  log.needs_playback = log.ends_frame = false;
  log.host_events.clear();
  log.commands.clear();
  log.arena.release();
  log.layouts.clear();
  return log.device->next.vkBeginCommandBuffer(buffer, info);
}

void execute_commands(VkCommandBuffer buffer, uint32_t count, const VkCommandBuffer* secondaries) {
  CommandLog& log = command_logs().at(buffer);
  for (VkCommandBuffer each : std::span(secondaries, count)) {
    const CommandLog& secondary = command_logs().at(each);
    log.commands.push_back({nullptr, &secondary});
    log.needs_playback |= secondary.needs_playback;
    log.ends_frame |= secondary.ends_frame;
  }
  log.device->next.vkCmdExecuteCommands(buffer, count, secondaries);
}

}  // namespace

void add_command_buffer_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkAllocateCommandBuffers, allocate_command_buffers);
  TILECAST_HOOK(hooks, vkFreeCommandBuffers, free_command_buffers);
  TILECAST_HOOK_CREATE(hooks, vkCreateCommandPool, command_pools, describe_command_pool);
  TILECAST_HOOK(hooks, vkDestroyCommandPool, destroy_command_pool);
  TILECAST_HOOK(hooks, vkBeginCommandBuffer, begin_command_buffer);
  TILECAST_HOOK(hooks, vkCmdExecuteCommands, execute_commands);
}

}  // namespace tilecast::layer
