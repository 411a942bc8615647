#pragma once

#include <imgui.h>

#include <span>
#include <string>

namespace tilecast::gui {

struct StartChoice {
  bool wants_dialog = false;
  std::string input;  // empty unless one was clicked
};

// What the window shows while nothing is open.
StartChoice draw_start_screen(std::span<const std::string> recent, ImVec2 room);

}  // namespace tilecast::gui
