#include "capture/layer/playback/playback.h"

#include <algorithm>
#include <string>
#include <utility>

#include "capture/layer/objects/substitutes.h"

namespace tilecast::layer {
namespace {

constexpr uint64_t kStagingChunkBytes = uint64_t{16} << 20;
constexpr uint64_t kStagingBudgetBytes = uint64_t{128} << 20;
// A multiple of every texel size and of the largest alignment of a storage buffer.
constexpr uint64_t kStagingAlignmentBytes = 768;

struct SemaphoreArrays {
  std::vector<VkSemaphore> handles;
  std::vector<uint64_t> values;
  bool any_timeline = false;
};

SemaphoreArrays split_semaphores(const Device& device, std::span<const SemaphoreUse> uses) {
  SemaphoreArrays arrays;
  for (const SemaphoreUse& use : uses) {
    arrays.handles.push_back(use.semaphore);
    arrays.values.push_back(use.value);
    const auto semaphore = device.semaphores.find(use.semaphore);
    arrays.any_timeline |= semaphore && semaphore->timeline;
  }
  return arrays;
}

}  // namespace

DriverError::DriverError(VkResult result)
    : std::runtime_error("the Vulkan driver reported error " + std::to_string(result)),
      result_(result) {}

void require_success(VkResult result) {
  if (result != VK_SUCCESS) throw DriverError(result);
}

VkResult submit_to_driver(Queue& queue, const Submission& submission) {
  const SemaphoreArrays waits = split_semaphores(*queue.device, submission.waits);
  const SemaphoreArrays signals = split_semaphores(*queue.device, submission.signals);
  const auto wait_count = static_cast<uint32_t>(waits.handles.size());
  const auto signal_count = static_cast<uint32_t>(signals.handles.size());
  const std::vector<VkPipelineStageFlags> stages(wait_count, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                             nullptr,
                                             wait_count,
                                             waits.values.data(),
                                             signal_count,
                                             signals.values.data()};
  const VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          waits.any_timeline || signals.any_timeline ? &values : nullptr,
                          wait_count,
                          waits.handles.data(),
                          stages.data(),
                          static_cast<uint32_t>(submission.command_buffers.size()),
                          submission.command_buffers.data(),
                          signal_count,
                          signals.handles.data()};
  const std::lock_guard lock(queue.driver_mutex);
  return queue.device->next.vkQueueSubmit(queue.handle, 1, &info, submission.fence);
}

VkImageMemoryBarrier transition(VkImage image, const VkImageSubresourceRange& range,
                                VkImageLayout from, VkImageLayout to) {
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
          .oldLayout = from,
          .newLayout = to,
          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
          .image = image,
          .subresourceRange = range};
}

void Cleanup::run() {
  for (; !destroyers_.empty(); destroyers_.pop_back()) destroyers_.back()();
}

Playback::Playback(Queue& queue, std::vector<SemaphoreUse> waits)
    : queue_(queue), waits_(std::move(waits)) {
  begin();
}

void Playback::begin() {
  const DeviceFunctions& next = device().next;
  const VkCommandBufferAllocateInfo allocation{
      VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
      make(next.vkCreateCommandPool, next.vkDestroyCommandPool,
           {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, queue_.family}),
      VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  require_success(next.vkAllocateCommandBuffers(device().handle, &allocation, &commands_));
  require_success(device().set_loader_data(device().handle, commands_));
  const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                      VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  require_success(next.vkBeginCommandBuffer(commands_, &info));
}

void Playback::emit(const LoggedCommand& command) {
  command.type->emit(*this, command.arguments);
  if (command.type->track_layouts != nullptr) {
    command.type->track_layouts(device(), command.arguments);
  }
  if (command.type->sets_state) state_commands_.push_back(command);
}

void Playback::restore_state() {
  for (const LoggedCommand& command : state_commands_) command.type->emit(*this, command.arguments);
}

VkDeviceMemory Playback::allocate(const VkMemoryRequirements& needs,
                                  VkMemoryPropertyFlags properties) {
  // The host reads uncached memory very slowly.
  const VkMemoryPropertyFlags better =
      properties == 0 ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  auto type = find_memory_type(device().memory, properties | better, needs.memoryTypeBits);
  if (!type) type = find_memory_type(device().memory, properties, needs.memoryTypeBits);
  if (!type) throw DriverError(VK_ERROR_OUT_OF_DEVICE_MEMORY);
  return make(device().next.vkAllocateMemory, device().next.vkFreeMemory,
              {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, *type});
}

Staging Playback::stage(uint64_t size_bytes) {
  const uint64_t padded_bytes =
      (size_bytes + kStagingAlignmentBytes - 1) / kStagingAlignmentBytes * kStagingAlignmentBytes;
  if (padded_bytes > free_staging_.bytes.size()) {
    const DeviceFunctions& next = device().next;
    const uint64_t chunk_bytes = std::max(padded_bytes, kStagingChunkBytes);
    VkBuffer buffer =
        make(next.vkCreateBuffer, next.vkDestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
              .size = chunk_bytes,
              .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT});
    VkMemoryRequirements needs;
    next.vkGetBufferMemoryRequirements(device().handle, buffer, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    require_success(next.vkBindBufferMemory(device().handle, buffer, memory, 0));
    void* mapped = nullptr;
    require_success(next.vkMapMemory(device().handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    free_staging_ = {buffer, 0, {static_cast<std::byte*>(mapped), chunk_bytes}};
  }
  const Staging taken{free_staging_.buffer, free_staging_.offset_bytes,
                      free_staging_.bytes.first(size_bytes)};
  free_staging_.offset_bytes += padded_bytes;
  free_staging_.bytes = free_staging_.bytes.subspan(padded_bytes);
  staged_bytes_ += padded_bytes;
  return taken;
}

bool Playback::holds_much_staging() const { return staged_bytes_ > kStagingBudgetBytes; }

void Playback::barrier(std::span<const VkImageMemoryBarrier> transitions) {
  const VkMemoryBarrier memory{
      VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  device().next.vkCmdPipelineBarrier(
      commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, nullptr,
      static_cast<uint32_t>(transitions.size()), transitions.data());
}

void Playback::finish() {
  const DeviceFunctions& next = device().next;
  barrier();
  require_success(next.vkEndCommandBuffer(commands_));
  VkFence fence =
      make(next.vkCreateFence, next.vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
  require_success(submit_to_driver(queue_, {std::exchange(waits_, {}), {commands_}, {}, fence}));
  require_success(next.vkWaitForFences(device().handle, 1, &fence, VK_TRUE, UINT64_MAX));

  for (auto* list : {&arrivals_, &steps_}) {
    for (const auto& work : std::exchange(*list, {})) {
      try {
        work();
      } catch (const std::exception&) {
        if (!failure_) failure_ = std::current_exception();
      }
    }
  }
  scratch_.run();
  free_staging_ = {};
  staged_bytes_ = 0;
}

void Playback::flush() {
  finish();
  begin();
  restore_state();
}

}  // namespace tilecast::layer
