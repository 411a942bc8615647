// What to fix first.
#pragma once

#include <vector>

#include "gui/model/derived.h"
#include "gui/model/session.h"

namespace tilecast::gui {

struct AdviceState {
  Derived<uint64_t, std::vector<report::Finding>> findings;
};

void draw_advice(AdviceState& state, Session& session);

}  // namespace tilecast::gui
