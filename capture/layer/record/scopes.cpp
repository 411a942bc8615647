// Commands that bracket others: debug labels, queries, conditional rendering, transform feedback.
#include "capture/layer/playback/command_hook.h"
#include "capture/layer/record/recorder.h"

namespace tilecast::layer {
namespace {

const char* label_text(const VkDebugUtilsLabelEXT* label) { return label->pLabelName; }
const char* label_text(const VkDebugMarkerMarkerInfoEXT* marker) { return marker->pMarkerName; }

void end_label(Recorder& recorder) {
  QueueProgress& progress = recorder.progress;
  if (!progress.labels.empty()) progress.labels.pop_back();
  progress.unused_label.clear();
  progress.inserted_label.clear();
}

void add_label_commands(HookTable& hooks) {
  const auto begin = [](Recorder& recorder, const auto* label) {
    recorder.progress.unused_label = recorder.progress.labels.emplace_back(label_text(label));
  };
  const auto insert = [](Recorder& recorder, const auto* label) {
    if (label_text(label) != kFrameEndLabel) recorder.progress.inserted_label = label_text(label);
  };
  TILECAST_ACTION_COMMAND(hooks, vkCmdBeginDebugUtilsLabelEXT, begin);
  TILECAST_ACTION_COMMAND(hooks, vkCmdInsertDebugUtilsLabelEXT, insert);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndDebugUtilsLabelEXT, end_label);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDebugMarkerBeginEXT, begin);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDebugMarkerInsertEXT, insert);
  TILECAST_ACTION_COMMAND(hooks, vkCmdDebugMarkerEndEXT, end_label);
}

void copy_query_results(Recorder& recorder, VkQueryPool, uint32_t, uint32_t, VkBuffer buffer,
                        VkDeviceSize offset_bytes, VkDeviceSize, VkQueryResultFlags) {
  will_write(recorder, buffer_part(recorder.device, {buffer, offset_bytes, VK_WHOLE_SIZE}));
}

void add_query_commands(HookTable& hooks) {
  const auto begin = [](Recorder& recorder, VkQueryPool pool, auto...) {
    ++recorder.bound.active_queries;
    if (recorder.device.query_pools.at(pool)->type == VK_QUERY_TYPE_OCCLUSION) {
      recorder.bound.occlusion_pool = pool;
    }
  };
  const auto end = [](Recorder& recorder, VkQueryPool pool, auto...) {
    --recorder.bound.active_queries;
    if (recorder.bound.occlusion_pool == pool) recorder.bound.occlusion_pool.reset();
  };
  TILECAST_ACTION_COMMAND(hooks, vkCmdBeginQuery, begin);
  TILECAST_ACTION_COMMAND(hooks, vkCmdBeginQueryIndexedEXT, begin);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndQuery, end);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndQueryIndexedEXT, end);
  TILECAST_ACTION_COMMAND(hooks, vkCmdCopyQueryPoolResults, copy_query_results);
  TILECAST_ACTION_COMMAND(hooks, vkCmdResetQueryPool, nullptr);
  TILECAST_ACTION_COMMAND(hooks, vkCmdWriteTimestamp, nullptr);
  TILECAST_ACTION_COMMAND(hooks, vkCmdWriteTimestamp2, nullptr);
}

void begin_conditional(Recorder& recorder, const VkConditionalRenderingBeginInfoEXT* info) {
  recorder.bound.predicate =
      buffer_part(recorder.device, {info->buffer, info->offset, sizeof(uint32_t)});
  recorder.bound.predicate_inverted =
      (info->flags & VK_CONDITIONAL_RENDERING_INVERTED_BIT_EXT) != 0;
}

void end_conditional(Recorder& recorder) { recorder.bound.predicate = {}; }

void end_feedback(Recorder& recorder, uint32_t, uint32_t count, const VkBuffer* counters,
                  const VkDeviceSize*) {
  recorder.record.tables.note_unmodelled("the writes of transform feedback");
  for (const auto& [binding, part] : recorder.bound.feedback_buffers) will_write(recorder, part);
  for (uint32_t i = 0; counters != nullptr && i < count; ++i) {
    will_write(recorder, buffer_part(recorder.device, {counters[i], 0, VK_WHOLE_SIZE}));
  }
}

}  // namespace

void add_scope_commands(HookTable& hooks) {
  add_label_commands(hooks);
  add_query_commands(hooks);
  TILECAST_ACTION_COMMAND(hooks, vkCmdBeginConditionalRenderingEXT, begin_conditional);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndConditionalRenderingEXT, end_conditional);
  TILECAST_ACTION_COMMAND(hooks, vkCmdBeginTransformFeedbackEXT, nullptr);
  TILECAST_ACTION_COMMAND(hooks, vkCmdEndTransformFeedbackEXT, end_feedback);
}

}  // namespace tilecast::layer
