// All about the selected draw, dispatch or pass, or else about the frame.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "gui/model/derived.h"
#include "gui/model/session.h"
#include "gui/panels/inspector/dispatch_section.h"
#include "gui/panels/inspector/shader_section.h"
#include "tile_model/sensitivity.h"

namespace tilecast::gui {

struct InspectorState {
  enum class Page : uint8_t { kCost, kShaders, kState };

  Page page = Page::kCost;
  Derived<std::tuple<uint64_t, std::optional<uint32_t>, std::optional<uint32_t>>,
          std::vector<Lever>>
      levers;
  ShaderSectionState shaders;
  DispatchSectionState dispatch;
};

void draw_inspector(InspectorState& state, Session& session);

}  // namespace tilecast::gui
