// Switches for changes to the frame.
#pragma once

#include <map>
#include <string>

#include "gui/model/session.h"

namespace tilecast::gui {

struct WhatIfState {
  bool on_selection = false;
  std::map<report::Edit, std::string> values;  // kept while an edit is switched off
  std::string typed;
};

void draw_what_ifs(WhatIfState& state, Session& session);

}  // namespace tilecast::gui
