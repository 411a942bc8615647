// The parts of the menu bar and of the status bar that show the session.
#pragma once

#include "gui/model/session.h"

namespace tilecast::gui {

// The frame's name on the left, and the choice of GPU on the right.
void draw_title_and_gpu(Session& session);

// A load that is under way, or else what the colours mean and the what-ifs in effect.
void draw_status(Session& session);

// Takes no room if there is no error.
void draw_error_banner(Session& session);

}  // namespace tilecast::gui
