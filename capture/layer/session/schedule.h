// Playback waits for the device, so it must not start while a submission depends on a timeline
// semaphore or an event that the program has yet to signal. Such a submission is put off until
// then, and so is whatever follows it. All functions need state_mutex().
#pragma once

#include <mutex>
#include <span>

#include "capture/layer/playback/playback.h"

namespace tilecast::layer {

// Whether the submissions must go through schedule_own(), not straight to the driver.
bool needs_scheduling(const Queue& queue, std::span<const Submission> submissions);

// The layer runs these, now or when they can.
VkResult schedule_own(Queue& queue, std::vector<Submission> submissions);

// The caller passes these to the driver, and then calls run_unblocked().
void note_forwarded(Queue& queue, std::vector<Submission> submissions);

// The semaphore is now certain to be signalled, after that pass of the present frame.
void note_signal(const Device& device, const SemaphoreUse& signal, uint32_t after_pass);

VkResult run_unblocked();

// Blocks until the layer holds back nothing for that queue or, if that is null, device.
void wait_until_submitted(std::unique_lock<std::mutex>& lock, const Device& device,
                          const Queue* queue);
// The same for what signals those semaphores.
void wait_until_submitted(std::unique_lock<std::mutex>& lock, const Device& device,
                          std::span<const VkSemaphore> semaphores);

void forget_schedule(const Device& device);

}  // namespace tilecast::layer
