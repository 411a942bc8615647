// Passes as cards from top to bottom, joined by the images that pass between them.
#pragma once

#include "gui/model/derived.h"
#include "gui/model/pass_graph.h"
#include "gui/model/session.h"

namespace tilecast::gui {

struct GraphState {
  Cached<uint64_t, PassGraph> graph;
  uint64_t focus_serial = 0;
};

void draw_graph(GraphState& state, Session& session);

}  // namespace tilecast::gui
