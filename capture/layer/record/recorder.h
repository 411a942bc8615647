// Enters the commands of one submit in the frame, while they are played.
//
// A command is recorded before it is emitted, and a whole render pass before any of it is, so what
// the recorder fetches is read ahead of the pass.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <tuple>

#include "capture/layer/record/frame_record.h"

namespace tilecast::layer {

struct BoundSet {
  std::shared_ptr<const SetObject> set;
  std::vector<uint32_t> dynamic_offsets;
  bool pushed = false;
};

struct BindPoint {
  std::shared_ptr<PipelineObject> pipeline;
  std::map<uint32_t, BoundSet> sets;
};

// The state of the command buffer that is being played.
struct BoundState {
  BindPoint graphics;
  BindPoint compute;
  FixedState commanded;
  std::vector<std::byte> push_constants;
  std::map<uint32_t, BufferPart> vertex_buffers;
  BufferPart index_buffer;
  uint32_t index_size_bytes = 0;
  std::map<uint32_t, BufferPart> feedback_buffers;
  BufferPart predicate;  // of conditional rendering
  bool predicate_inverted = false;
  std::optional<VkQueryPool> occlusion_pool;  // of the active occlusion query
  uint32_t active_queries = 0;
};

struct OpenPass {
  uint32_t index = 0;
  uint32_t subpass = 0;
  // Dynamic rendering may leave out the depth or the stencil of a format that has both.
  VkImageAspectFlags tested_aspects = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
  bool suspends = false;  // its next end is not the last
  std::vector<std::shared_ptr<const ImageViewObject>> views;
  std::vector<Dependency> dependencies_after;
};

struct PendingSet;

struct Recorder {
  FrameRecord& record;
  Playback& playback;
  Device& device;
  const Queue& queue;
  QueueProgress& progress;

  BoundState bound;
  std::optional<OpenPass> render_pass;
  // For when the recorded commands have been emitted: first their writes, then what reads those.
  std::vector<std::function<void()>> writes;
  std::vector<std::function<void()>> late_fetches;
  // Valid until the next write.
  using SetKey = std::tuple<std::shared_ptr<const SetObject>, const SetUse*, std::vector<uint32_t>>;
  std::map<SetKey, std::shared_ptr<PendingSet>> fetched_sets;
};

// To be called after the recorded commands have been emitted.
void commands_emitted(Recorder& recorder);

// The command being recorded writes these.
void will_write(Recorder& recorder, const BufferPart& part);
// See TargetHistory for `carried`; it stays as it is unless given.
void will_write(Recorder& recorder, const ImageRef& image, const VkImageSubresourceRange& range,
                std::optional<bool> carried = false);
void will_write_anything(Recorder& recorder);

// The next pass of the queue waits for this.
void add_dependency(QueueProgress& progress, const Dependency& dependency);

// Returns its index. It is named by a new label, else by `object_name`, else by an older label.
uint32_t begin_pass(Recorder& recorder, PassKind kind, const std::string& object_name = {});
// The open run of dispatches or transfers, or a new one.
uint32_t join_pass(Recorder& recorder, PassKind kind);

// The labels around the command being recorded.
LabelId take_label(Recorder& recorder);

// Each adds the hooks of a group of commands, which call the recorder in playback.
void add_binding_commands(HookTable& hooks);
void add_state_commands(HookTable& hooks);
void add_render_pass_commands(HookTable& hooks);
void add_draw_commands(HookTable& hooks);
void add_dispatch_commands(HookTable& hooks);
void add_transfer_commands(HookTable& hooks);
void add_barrier_commands(HookTable& hooks);
void add_scope_commands(HookTable& hooks);

}  // namespace tilecast::layer
