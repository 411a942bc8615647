// Runs logged commands in a command buffer of the layer's own, so that it can put copies between
// them. Each of the program's commands still reaches the driver once, in order.
#pragma once

#include <exception>
#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "capture/layer/log/command_log.h"

namespace tilecast::layer {

class DriverError : public std::runtime_error {
 public:
  explicit DriverError(VkResult result);
  VkResult result() const { return result_; }

 private:
  VkResult result_;
};

// Throws DriverError unless it is VK_SUCCESS.
void require_success(VkResult result);

struct SemaphoreUse {
  VkSemaphore semaphore = VK_NULL_HANDLE;
  uint64_t value = 0;
  VkPipelineStageFlags2 stages = 0;
};

struct Submission {
  std::vector<SemaphoreUse> waits;
  std::vector<VkCommandBuffer> command_buffers;
  std::vector<SemaphoreUse> signals;
  VkFence fence = VK_NULL_HANDLE;
};

// All stages wait, whatever the submission says.
VkResult submit_to_driver(Queue& queue, const Submission& submission);

VkImageMemoryBarrier transition(VkImage image, const VkImageSubresourceRange& range,
                                VkImageLayout from, VkImageLayout to);

// Host memory that the device can copy to and from.
struct Staging {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset_bytes = 0;
  std::span<std::byte> bytes;
};

// Destroys the layer's own Vulkan objects, the newest first.
class Cleanup {
 public:
  Cleanup() = default;
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup() { run(); }

  void add(std::function<void()> destroy) { destroyers_.push_back(std::move(destroy)); }
  void run();

 private:
  std::vector<std::function<void()>> destroyers_;
};

class Playback {
 public:
  // Nothing runs before the semaphores are signalled.
  Playback(Queue& queue, std::vector<SemaphoreUse> waits);

  Device& device() const { return *queue_.device; }
  VkCommandBuffer commands() const { return commands_; }

  void emit(const LoggedCommand& command);

  // The program's next primary command buffer starts with no state.
  void forget_state() { state_commands_.clear(); }
  // For use after the layer has bound something of its own.
  void restore_state();

  // These last until the commands so far have run.
  Staging stage(uint64_t size_bytes);
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);
  template <typename Handle, typename Info>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle made = VK_NULL_HANDLE;
    require_success(create(device().handle, &info, nullptr, &made));
    destroy_later(destroy, made);
    return made;
  }
  template <typename Handle>
  void destroy_later(void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                     Handle object) {
    scratch_.add([=, owner = device().handle] { destroy(owner, object, nullptr); });
  }

  // Work for the host once the commands so far have run: all arrivals, then all steps, in order.
  void on_arrival(std::function<void()> take) { arrivals_.push_back(std::move(take)); }
  void then(std::function<void()> step) { steps_.push_back(std::move(step)); }
  // What the first such work to fail has thrown.
  std::exception_ptr failure() const { return failure_; }

  // Makes all earlier work finish, and its writes visible, before any later work.
  void barrier(std::span<const VkImageMemoryBarrier> transitions = {});

  bool holds_much_staging() const;

  // Runs the commands so far and waits for them. Not inside a render pass or a query.
  void finish();
  // The same, and carries on in a new command buffer with the same state.
  void flush();

 private:
  void begin();

  Queue& queue_;
  std::vector<SemaphoreUse> waits_;
  Cleanup scratch_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  std::vector<LoggedCommand> state_commands_;
  Staging free_staging_;
  uint64_t staged_bytes_ = 0;
  std::vector<std::function<void()>> arrivals_;
  std::vector<std::function<void()>> steps_;
  std::exception_ptr failure_;
};

}  // namespace tilecast::layer
