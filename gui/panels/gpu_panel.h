// A slider or switch for every value of the GPU.
#pragma once

#include <string>

#include "gui/model/session.h"

namespace tilecast::gui {

struct GpuEditorState {
  std::string filter;
  bool wants_save = false;
};

void draw_gpu_editor(GpuEditorState& state, Session& session);

}  // namespace tilecast::gui
