// The layer's own copy of what each command buffer holds, since the frame that is captured may
// submit one that was recorded long before.
#pragma once

#include <vector>

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/dispatch/hook_table.h"
#include "capture/layer/objects/device.h"

namespace tilecast::layer {

class Playback;
struct Recorder;

// What can be done with the logged arguments of one Vulkan command.
struct CommandType {
  bool sets_state = false;
  void (*emit)(Playback&, const void* arguments) = nullptr;
  void (*record)(Recorder&, const void* arguments) = nullptr;             // may be null
  void (*track_layouts)(const Device&, const void* arguments) = nullptr;  // may be null
};

struct LoggedCommand {
  const CommandType* type = nullptr;  // null: `arguments` is the log of a secondary
  const void* arguments = nullptr;
};

// The inserted label with which a program that has no window ends a frame, as for RenderDoc.
inline constexpr std::string_view kFrameEndLabel = "vr-marker,frame_end,type,application";

struct CommandLog {
  Device* device = nullptr;
  VkCommandPool pool = VK_NULL_HANDLE;
  bool active = false;
  // The driver's command buffer lacks commands that only the layer can carry out.
  bool needs_playback = false;
  bool ends_frame = false;
  std::vector<VkEvent> host_events;  // that it waits for, and that only the host can set
  std::vector<LoggedCommand> commands;
  Arena arena;
  std::unordered_map<VkPipelineLayout, std::shared_ptr<const PipelineLayoutObject>> layouts;
};

inline HandleMap<CommandLog>& command_logs() { return lasting<HandleMap<CommandLog>>(); }

// Whether a capture may still come, so that command buffers begun now must be logged.
inline std::atomic<bool>& logging_wanted() { return lasting<std::atomic<bool>>(); }

// Visits the commands in order, with those of secondaries in their place.
template <typename Visit>
void for_each_command(const CommandLog& log, const Visit& visit) {
  for (const LoggedCommand& command : log.commands) {
    if (command.type != nullptr) {
      visit(command);
    } else {
      for_each_command(*static_cast<const CommandLog*>(command.arguments), visit);
    }
  }
}

void add_command_buffer_hooks(HookTable& hooks);

}  // namespace tilecast::layer
