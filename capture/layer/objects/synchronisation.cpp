// Semaphores and query pools.
#include "capture/layer/dispatch/chain.h"
#include "capture/layer/objects/hooks.h"

namespace tilecast::layer {
namespace {

SemaphoreObject describe_semaphore(const Device&, const VkSemaphoreCreateInfo& info) {
  const auto* type = find_in_chain<VkSemaphoreTypeCreateInfo>(
      info.pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
  if (type == nullptr || type->semaphoreType != VK_SEMAPHORE_TYPE_TIMELINE) return {};
  return {.timeline = true, .promised_value = type->initialValue};
}

VkResult import_semaphore(VkDevice handle, const VkImportSemaphoreFdInfoKHR* info) {
  Device& device = device_of(handle);
  const std::lock_guard lock(state_mutex());
  if (const auto semaphore = device.semaphores.find(info->semaphore)) semaphore->external = true;
  return device.next.vkImportSemaphoreFdKHR(handle, info);
}

VkResult export_semaphore(VkDevice handle, const VkSemaphoreGetFdInfoKHR* info, int* file) {
  Device& device = device_of(handle);
  {
    const std::lock_guard lock(state_mutex());
    if (const auto semaphore = device.semaphores.find(info->semaphore)) semaphore->external = true;
  }
  return device.next.vkGetSemaphoreFdKHR(handle, info, file);
}

QueryPoolObject describe_query_pool(const Device&, const VkQueryPoolCreateInfo& info) {
  return {info.queryType};
}

}  // namespace

void add_synchronisation_hooks(HookTable& hooks) {
  TILECAST_HOOK_CREATE(hooks, vkCreateSemaphore, semaphores, describe_semaphore);
  TILECAST_HOOK_DESTROY(hooks, vkDestroySemaphore, semaphores);
  TILECAST_HOOK(hooks, vkImportSemaphoreFdKHR, import_semaphore);
  TILECAST_HOOK(hooks, vkGetSemaphoreFdKHR, export_semaphore);
  TILECAST_HOOK_CREATE(hooks, vkCreateQueryPool, query_pools, describe_query_pool);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyQueryPool, query_pools);
}

}  // namespace tilecast::layer
