// The words in a finished frame, read back from the glyphs that will be drawn. Tests and scripts
// learn from it what the window shows, and where.
#pragma once

#include <imgui.h>

#include <string>

namespace tilecast::gui {

// A line "X Y TEXT" for each run of text, with the position of its middle in pixels.
std::string shown_text(const ImDrawData& frame);

}  // namespace tilecast::gui
