#include "capture/layer/session/schedule.h"

#include <algorithm>
#include <condition_variable>
#include <list>

#include "capture/layer/record/recorder.h"
#include "capture/layer/session/player.h"
#include "capture/layer/session/session.h"

namespace tilecast::layer {
namespace {

constexpr size_t kRememberedSignals = 256;

struct Waiting {
  Queue* queue = nullptr;
  Submission submission;
  bool ends_frame = false;
  bool forwarded = false;  // the driver has it, and only its signals are still uncertain
};

struct Schedule {
  std::list<Waiting> waiting;  // in the order submitted
  std::condition_variable progressed;
};

Schedule& schedule() { return lasting<Schedule>(); }

bool will_signal(const Waiting& waiting, const Device& device, VkSemaphore semaphore) {
  const auto& signals = waiting.submission.signals;
  return waiting.queue->device == &device &&
         std::ranges::find(signals, semaphore, &SemaphoreUse::semaphore) != signals.end();
}

bool waits_for_host_event(const Device& device, const Submission& submission) {
  return std::ranges::any_of(submission.command_buffers, [&](VkCommandBuffer buffer) {
    return std::ranges::any_of(command_logs().at(buffer).host_events, [&](VkEvent event) {
      return device.next.vkGetEventStatus(device.handle, event) == VK_EVENT_RESET;
    });
  });
}

bool is_blocked(std::list<Waiting>::const_iterator entry) {
  const auto any_earlier = [&](const auto& test) {
    return std::any_of(schedule().waiting.cbegin(), entry, test);
  };
  if (any_earlier([&](const Waiting& other) { return other.queue == entry->queue; })) return true;
  const Device& device = *entry->queue->device;
  if (!entry->forwarded && waits_for_host_event(device, entry->submission)) return true;
  return std::ranges::any_of(entry->submission.waits, [&](const SemaphoreUse& wait) {
    const auto semaphore = device.semaphores.find(wait.semaphore);
    if (semaphore && semaphore->timeline) {
      return !semaphore->external && wait.value > semaphore->promised_value;
    }
    return any_earlier(
        [&](const Waiting& other) { return will_signal(other, device, wait.semaphore); });
  });
}

// A signal by the host, by the swapchain or from an older frame holds nothing up.
void note_waits(const Queue& queue, const Submission& submission, FrameRecord* record) {
  for (const SemaphoreUse& wait : submission.waits) {
    const auto semaphore = queue.device->semaphores.find(wait.semaphore);
    if (!semaphore) continue;
    const auto signal = std::ranges::find_if(semaphore->signals, [&](const auto& each) {
      return !semaphore->timeline || each.value >= wait.value;
    });
    const uint32_t frame = session().presents();
    if (record != nullptr && signal != semaphore->signals.end() && signal->frame + 1 >= frame &&
        signal->stages != VK_PIPELINE_STAGE_2_HOST_BIT) {
      const bool in_frame =
          signal->frame == frame && signal->after_pass < record->frame.passes.size();
      add_dependency(record->progress(queue),
                     {in_frame ? signal->after_pass : kNone, signal->stages, wait.stages,
                      VK_ACCESS_2_MEMORY_WRITE_BIT, VK_ACCESS_2_MEMORY_READ_BIT});
    }
    if (!semaphore->timeline) semaphore->signals.clear();
  }
}

void note_signals(const Queue& queue, const Submission& submission, uint32_t after_pass) {
  for (const SemaphoreUse& signal : submission.signals) {
    note_signal(*queue.device, signal, after_pass);
  }
}

void track_layouts(const Device& device, const Submission& submission) {
  if (!logging_wanted()) return;
  for (VkCommandBuffer buffer : submission.command_buffers) {
    for_each_command(command_logs().at(buffer), [&](const LoggedCommand& command) {
      if (command.type->track_layouts != nullptr) {
        command.type->track_layouts(device, command.arguments);
      }
    });
  }
}

bool needs_playback(const Submission& submission) {
  return std::ranges::any_of(submission.command_buffers, [](VkCommandBuffer buffer) {
    return command_logs().at(buffer).needs_playback;
  });
}

bool ends_frame(const Submission& submission) {
  return std::ranges::any_of(submission.command_buffers, [](VkCommandBuffer each) {
    return command_logs().at(each).ends_frame;
  });
}

void enqueue(Queue& queue, Submission submission, bool forwarded) {
  const bool last_of_frame = ends_frame(submission);
  schedule().waiting.push_back({&queue, std::move(submission), last_of_frame, forwarded});
}

VkResult run_now(Queue& queue, const Submission& submission) {
  FrameRecord* record = session().frame_for(*queue.device);
  note_waits(queue, submission, record);
  PlayOutcome outcome;
  if (!submission.command_buffers.empty() && (record != nullptr || needs_playback(submission))) {
    const size_t earlier_passes = record != nullptr ? record->frame.passes.size() : 0;
    outcome = play(queue, submission, record);
    if (record != nullptr && record->frame.passes.size() > earlier_passes) {
      session().note_passes_from(*queue.device,
                                 command_logs().at(submission.command_buffers[0]).pool);
    }
  } else {
    track_layouts(*queue.device, submission);
    outcome.result = submit_to_driver(queue, submission);
  }
  note_signals(queue, submission, record != nullptr ? record->progress(queue).last_pass : kNone);
  try {
    if (outcome.failure) std::rethrow_exception(outcome.failure);
  } catch (const std::exception& error) {
    session().fail(error.what());
  }
  return outcome.result;
}

bool holds_back(const auto& test) {
  return std::ranges::any_of(schedule().waiting,
                             [&](const Waiting& each) { return !each.forwarded && test(each); });
}

}  // namespace

bool needs_scheduling(const Queue& queue, std::span<const Submission> submissions) {
  return session().frame_for(*queue.device) != nullptr ||
         std::ranges::any_of(submissions, needs_playback) ||
         // The captured frame may begin between two of them.
         (submissions.size() > 1 && std::ranges::any_of(submissions, ends_frame)) ||
         holds_back([&](const Waiting& each) { return each.queue->device == queue.device; });
}

VkResult schedule_own(Queue& queue, std::vector<Submission> submissions) {
  for (Submission& each : submissions) enqueue(queue, std::move(each), false);
  return run_unblocked();
}

void note_forwarded(Queue& queue, std::vector<Submission> submissions) {
  for (Submission& each : submissions) {
    track_layouts(*queue.device, each);
    enqueue(queue, std::move(each), true);
  }
}

void note_signal(const Device& device, const SemaphoreUse& signal, uint32_t after_pass) {
  const auto semaphore = device.semaphores.find(signal.semaphore);
  if (!semaphore) return;
  semaphore->promised_value = std::max(semaphore->promised_value, signal.value);
  if (!semaphore->timeline) semaphore->signals.clear();
  if (semaphore->signals.size() == kRememberedSignals) semaphore->signals.pop_front();
  semaphore->signals.push_back({signal.value, session().presents(), after_pass, signal.stages});
}

VkResult run_unblocked() {
  std::list<Waiting>& waiting = schedule().waiting;
  VkResult result = VK_SUCCESS;
  for (auto entry = waiting.begin(); entry != waiting.end();) {
    if (is_blocked(entry)) {
      ++entry;
      continue;
    }
    if (entry->forwarded) {
      note_waits(*entry->queue, entry->submission, nullptr);
      note_signals(*entry->queue, entry->submission, kNone);
    } else if (const VkResult own = run_now(*entry->queue, entry->submission); own != VK_SUCCESS) {
      result = own;
    }
    if (entry->ends_frame) session().frame_marked(*entry->queue->device);
    waiting.erase(entry);
    entry = waiting.begin();
  }
  schedule().progressed.notify_all();
  return result;
}

void wait_until_submitted(std::unique_lock<std::mutex>& lock, const Device& device,
                          const Queue* queue) {
  schedule().progressed.wait(lock, [&] {
    return !holds_back([&](const Waiting& each) {
      return queue != nullptr ? each.queue == queue : each.queue->device == &device;
    });
  });
}

void wait_until_submitted(std::unique_lock<std::mutex>& lock, const Device& device,
                          std::span<const VkSemaphore> semaphores) {
  for (VkSemaphore semaphore : semaphores) {
    schedule().progressed.wait(lock, [&] {
      return !holds_back([&](const Waiting& each) { return will_signal(each, device, semaphore); });
    });
  }
}

void forget_schedule(const Device& device) {
  schedule().waiting.remove_if([&](const Waiting& each) { return each.queue->device == &device; });
}

}  // namespace tilecast::layer
