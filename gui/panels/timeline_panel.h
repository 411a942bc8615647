// The queues over time, with DRAM traffic beneath.
#pragma once

#include <optional>

#include "gui/model/derived.h"
#include "gui/model/session.h"
#include "gui/model/timeline.h"

namespace tilecast::gui {

struct TimelineState {
  std::optional<TimeRange> zoom;  // the whole frame if absent
  uint64_t frame_serial = 0;
  Cached<uint64_t, Timeline> timeline;
};

void draw_timeline(TimelineState& state, Session& session);

}  // namespace tilecast::gui
