#include "capture/layer/session/queues.h"

#include "capture/layer/session/schedule.h"
#include "capture/layer/session/session.h"

namespace tilecast::layer {
namespace {

Submission describe_submission(const VkSubmitInfo& info) {
  const VkTimelineSemaphoreSubmitInfo no_values{};
  const auto* values = find_in_chain<VkTimelineSemaphoreSubmitInfo>(
      info.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
  if (values == nullptr) values = &no_values;
  const auto value_at = [](const uint64_t* array, uint32_t count, uint32_t i) {
    return array != nullptr && i < count ? array[i] : 0;
  };
  Submission submission{
      .command_buffers = {info.pCommandBuffers, info.pCommandBuffers + info.commandBufferCount}};
  for (uint32_t i = 0; i < info.waitSemaphoreCount; ++i) {
    submission.waits.push_back(
        {info.pWaitSemaphores[i],
         value_at(values->pWaitSemaphoreValues, values->waitSemaphoreValueCount, i),
         info.pWaitDstStageMask[i]});
  }
  for (uint32_t i = 0; i < info.signalSemaphoreCount; ++i) {
    submission.signals.push_back(
        {info.pSignalSemaphores[i],
         value_at(values->pSignalSemaphoreValues, values->signalSemaphoreValueCount, i),
         VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT});
  }
  return submission;
}

Submission describe_submission(const VkSubmitInfo2& info) {
  Submission submission;
  for (const auto& each : std::span(info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount)) {
    submission.waits.push_back({each.semaphore, each.value, each.stageMask});
  }
  for (const auto& each : std::span(info.pCommandBufferInfos, info.commandBufferInfoCount)) {
    submission.command_buffers.push_back(each.commandBuffer);
  }
  for (const auto& each : std::span(info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount)) {
    submission.signals.push_back({each.semaphore, each.value, each.stageMask});
  }
  return submission;
}

template <auto Forward, typename Info>
VkResult queue_submit(VkQueue handle, uint32_t count, const Info* infos, VkFence fence) {
  Device& device = device_of(handle);
  std::vector<Submission> submissions;
  for (const Info& info : std::span(infos, count)) submissions.push_back(describe_submission(info));
  if (submissions.empty()) submissions.emplace_back();
  submissions.back().fence = fence;
  {
    const std::lock_guard lock(state_mutex());
    Queue& queue = device.queues.at(handle);
    if (needs_scheduling(queue, submissions)) return schedule_own(queue, std::move(submissions));
    note_forwarded(queue, std::move(submissions));
    run_unblocked();
  }
  return (device.next.*Forward)(handle, count, infos, fence);
}

VkResult queue_present(VkQueue handle, const VkPresentInfoKHR* info) {
  Device& device = device_of(handle);
  std::unique_lock lock(state_mutex());
  Queue& queue = device.queues.at(handle);
  wait_until_submitted(lock, device, {info->pWaitSemaphores, info->waitSemaphoreCount});
  for (VkSemaphore waited : std::span(info->pWaitSemaphores, info->waitSemaphoreCount)) {
    if (const auto semaphore = device.semaphores.find(waited)) semaphore->signals.clear();
  }
  session().presented(device, *info);
  lock.unlock();
  const std::lock_guard driver_lock(queue.driver_mutex);
  return device.next.vkQueuePresentKHR(handle, info);
}

void insert_queue_label(VkQueue handle, const VkDebugUtilsLabelEXT* label) {
  const Device& device = device_of(handle);
  const std::lock_guard lock(state_mutex());
  device.next.vkQueueInsertDebugUtilsLabelEXT(handle, label);
  if (label->pLabelName == kFrameEndLabel) session().frame_marked(device);
}

VkResult signal_semaphore(VkDevice handle, const VkSemaphoreSignalInfo* info) {
  Device& device = device_of(handle);
  // First, because a playback that holds the mutex may be waiting for an exported semaphore.
  const VkResult result = device.next.vkSignalSemaphore(handle, info);
  const std::lock_guard lock(state_mutex());
  note_signal(device, {info->semaphore, info->value, VK_PIPELINE_STAGE_2_HOST_BIT}, kNone);
  run_unblocked();
  return result;
}

VkResult set_event_from_host(VkDevice handle, VkEvent event) {
  const VkResult result = device_of(handle).next.vkSetEvent(handle, event);
  const std::lock_guard lock(state_mutex());
  run_unblocked();
  return result;
}

VkResult queue_wait_idle(VkQueue handle) {
  Device& device = device_of(handle);
  {
    std::unique_lock lock(state_mutex());
    wait_until_submitted(lock, device, &device.queues.at(handle));
  }
  return device.next.vkQueueWaitIdle(handle);
}

VkResult device_wait_idle(VkDevice handle) {
  const Device& device = device_of(handle);
  {
    std::unique_lock lock(state_mutex());
    wait_until_submitted(lock, device, nullptr);
  }
  return device.next.vkDeviceWaitIdle(handle);
}

void note_queue(Device& device, VkQueue handle, uint32_t family) {
  const std::lock_guard lock(state_mutex());
  const auto [entry, is_new] = device.queues.try_emplace(handle);
  if (!is_new) return;
  entry->second.handle = handle;
  entry->second.device = &device;
  entry->second.family = family;
}

void get_queue(VkDevice handle, uint32_t family, uint32_t index, VkQueue* queue) {
  Device& device = device_of(handle);
  device.next.vkGetDeviceQueue(handle, family, index, queue);
  note_queue(device, *queue, family);
}

void get_queue2(VkDevice handle, const VkDeviceQueueInfo2* info, VkQueue* queue) {
  Device& device = device_of(handle);
  device.next.vkGetDeviceQueue2(handle, info, queue);
  note_queue(device, *queue, info->queueFamilyIndex);
}

}  // namespace

void add_queue_hooks(HookTable& hooks) {
  TILECAST_HOOK(hooks, vkGetDeviceQueue, get_queue);
  TILECAST_HOOK(hooks, vkGetDeviceQueue2, get_queue2);
  TILECAST_HOOK(hooks, vkQueueSubmit, queue_submit<&DeviceFunctions::vkQueueSubmit>);
  TILECAST_HOOK(hooks, vkQueueSubmit2, queue_submit<&DeviceFunctions::vkQueueSubmit2>);
  TILECAST_HOOK(hooks, vkQueuePresentKHR, queue_present);
  TILECAST_HOOK(hooks, vkQueueInsertDebugUtilsLabelEXT, insert_queue_label);
  TILECAST_HOOK(hooks, vkSignalSemaphore, signal_semaphore);
  TILECAST_HOOK(hooks, vkSetEvent, set_event_from_host);
  TILECAST_HOOK(hooks, vkQueueWaitIdle, queue_wait_idle);
  TILECAST_HOOK(hooks, vkDeviceWaitIdle, device_wait_idle);
}

}  // namespace tilecast::layer
