// Barriers and events, in both versions of their structures.
#include "capture/layer/objects/layouts.h"
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

// The arguments of a barrier of the first version, under the names of VkDependencyInfo.
struct FirstDependencyInfo {
  uint32_t memoryBarrierCount;
  const VkMemoryBarrier* pMemoryBarriers;
  uint32_t bufferMemoryBarrierCount;
  const VkBufferMemoryBarrier* pBufferMemoryBarriers;
  uint32_t imageMemoryBarrierCount;
  const VkImageMemoryBarrier* pImageMemoryBarriers;
};

template <typename Info>
auto image_barriers(const Info& info) {
  return std::span(info.pImageMemoryBarriers, info.imageMemoryBarrierCount);
}

template <typename Info>
void for_each_barrier(const Info& info, const auto& visit) {
  std::ranges::for_each(std::span(info.pMemoryBarriers, info.memoryBarrierCount), visit);
  std::ranges::for_each(std::span(info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount),
                        visit);
  std::ranges::for_each(image_barriers(info), visit);
}

template <typename Info>
void track_transitions(const Device& device, const Info& info) {
  for (const auto& barrier : image_barriers(info)) {
    // Equal layouts mean no transition, and then need not be the real one.
    if (barrier.oldLayout == barrier.newLayout) continue;
    if (const auto image = device.images.find(barrier.image)) {
      set_layout(*image, barrier.subresourceRange, barrier.newLayout);
    }
  }
}

// Pixels are lost to this queue when they are discarded or handed over.
template <typename Info>
void note_lost_pixels(Recorder& recorder, const Info& info) {
  for (const auto& barrier : image_barriers(info)) {
    const bool discards = barrier.oldLayout == VK_IMAGE_LAYOUT_UNDEFINED &&
                          barrier.newLayout != VK_IMAGE_LAYOUT_UNDEFINED;
    if (!discards && barrier.srcQueueFamilyIndex == barrier.dstQueueFamilyIndex) continue;
    const ImageRef image = recorder.device.images.at(barrier.image);
    const auto range = resolve_range(image->description, barrier.subresourceRange);
    if (discards) recorder.record.targets.note_discard(image, range);
    will_write(recorder, image, range, std::nullopt);
  }
}

// Barriers inside a render pass order nothing between passes.
void record_barriers(Recorder& recorder, uint32_t after_pass, const VkDependencyInfo& info) {
  if (recorder.render_pass) return;
  note_lost_pixels(recorder, info);
  for_each_barrier(info, [&](const auto& each) {
    add_dependency(recorder.progress, {after_pass, each.srcStageMask, each.dstStageMask,
                                       each.srcAccessMask, each.dstAccessMask});
  });
}

void record_barriers(Recorder& recorder, Dependency dependency, const FirstDependencyInfo& info) {
  if (recorder.render_pass) return;
  note_lost_pixels(recorder, info);
  for_each_barrier(info, [&](const auto& each) {
    dependency.source_access |= each.srcAccessMask;
    dependency.destination_access |= each.dstAccessMask;
  });
  add_dependency(recorder.progress, dependency);
}

void set_event(Recorder& recorder, VkEvent event) {
  recorder.record.event_passes[event] = recorder.progress.last_pass;
  recorder.progress.last_pass_open = false;
}

// kNone if they were all set before the frame's first pass.
uint32_t pass_before_events(const Recorder& recorder, std::span<const VkEvent> events) {
  uint32_t latest = kNone;
  for (VkEvent event : events) {
    const auto found = recorder.record.event_passes.find(event);
    if (found == recorder.record.event_passes.end() || found->second == kNone) continue;
    latest = latest == kNone ? found->second : std::max(latest, found->second);
  }
  return latest;
}

void add_first_version(HookTable& hooks) {
  using Stages = VkPipelineStageFlags;
  TILECAST_COMMAND(vkCmdPipelineBarrier)::add(
      hooks,
      {.record =
           [](Recorder& recorder, Stages from, Stages to, VkDependencyFlags, auto... barriers) {
             record_barriers(recorder, {recorder.progress.last_pass, from, to}, {barriers...});
           },
       .track_layouts =
           [](const Device& device, Stages, Stages, VkDependencyFlags, auto... barriers) {
             track_transitions(device, FirstDependencyInfo{barriers...});
           }});
  TILECAST_COMMAND(vkCmdWaitEvents)::add(
      hooks,
      {.record =
           [](Recorder& recorder, uint32_t count, const VkEvent* events, Stages from, Stages to,
              auto... barriers) {
             record_barriers(recorder, {pass_before_events(recorder, {events, count}), from, to},
                             {barriers...});
           },
       .track_layouts =
           [](const Device& device, uint32_t, const VkEvent*, Stages, Stages, auto... barriers) {
             track_transitions(device, FirstDependencyInfo{barriers...});
           },
       .copy =
           [](CommandLog& log, uint32_t count, const VkEvent* events, Stages from, auto... rest) {
             if (from == VK_PIPELINE_STAGE_HOST_BIT)
               log.host_events.insert(log.host_events.end(), events, events + count);
             return copy_arguments(log, count, events, from, rest...);
           }});
  TILECAST_ACTION_COMMAND(hooks, vkCmdSetEvent, [](Recorder& recorder, VkEvent event, Stages) {
    set_event(recorder, event);
  });
  TILECAST_ACTION_COMMAND(hooks, vkCmdResetEvent, nullptr);
}

void pipeline_barrier2(Recorder& recorder, const VkDependencyInfo* info) {
  record_barriers(recorder, recorder.progress.last_pass, *info);
}

void track_barrier2(const Device& device, const VkDependencyInfo* info) {
  track_transitions(device, *info);
}

// Its transitions may start at once.
void set_event2(Recorder& recorder, VkEvent event, const VkDependencyInfo* info) {
  note_lost_pixels(recorder, *info);
  set_event(recorder, event);
}

void wait_events2(Recorder& recorder, uint32_t count, const VkEvent* events,
                  const VkDependencyInfo* infos) {
  for (uint32_t i = 0; i < count; ++i) {
    record_barriers(recorder, pass_before_events(recorder, {&events[i], 1}), infos[i]);
  }
}

void track_events2(const Device& device, uint32_t count, const VkEvent*,
                   const VkDependencyInfo* infos) {
  for (const VkDependencyInfo& info : std::span(infos, count)) track_transitions(device, info);
}

}  // namespace

void add_barrier_commands(HookTable& hooks) {
  add_first_version(hooks);
  TILECAST_COMMAND(vkCmdPipelineBarrier2)::add(
      hooks, {.record = pipeline_barrier2, .track_layouts = track_barrier2});
  TILECAST_COMMAND(vkCmdWaitEvents2)::add(hooks,
                                          {.record = wait_events2, .track_layouts = track_events2});
  TILECAST_ACTION_COMMAND(hooks, vkCmdSetEvent2, set_event2);
  TILECAST_ACTION_COMMAND(hooks, vkCmdResetEvent2, nullptr);
}

}  // namespace tilecast::layer
