// The strip of cards that says how long the frame takes, and what limits it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gui/model/derived.h"
#include "gui/model/session.h"

namespace tilecast::gui {

struct SummaryState {
  struct Caveats {
    std::vector<std::string> unmodelled;
    std::vector<std::string> desktop_signs;
  };

  Cached<std::pair<uint64_t, std::string>, Cost> unchanged;  // with no what-if or edit of the GPU
  Cached<uint64_t, Caveats> caveats;
  Derived<std::shared_ptr<const Document>, std::vector<double>> frame_times_ms;
};

float summary_height(const Snapshot& snapshot);
void draw_summary(SummaryState& state, Session& session, float& budget_fps);

}  // namespace tilecast::gui
