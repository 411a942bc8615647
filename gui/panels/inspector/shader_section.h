// The shaders of a draw or dispatch: their cost by line or block, and their occupancy curves.
#pragma once

#include <utility>
#include <vector>

#include "gui/model/derived.h"
#include "gui/model/session.h"
#include "report/shader/shader_analysis.h"

namespace tilecast::gui {

struct ShaderSectionState {
  struct Shader {
    report::ShaderSubject subject;
    report::ShaderAnalysis analysis;
  };

  Derived<std::pair<uint64_t, report::DrawRef>, std::vector<Shader>> shaders;
};

void draw_shaders(ShaderSectionState& state, Session& session, report::DrawRef ref);

}  // namespace tilecast::gui
