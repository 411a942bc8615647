// A dispatch's waves and its roofline.
#pragma once

#include <utility>

#include "gui/model/derived.h"
#include "gui/model/snapshot.h"
#include "shader_model/kernel/launch/kernel_traits.h"

namespace tilecast::gui {

struct DispatchSectionState {
  struct Kernel {
    kernel::DispatchTime time;
    kernel::Roofline roofline;
  };

  Cached<std::pair<uint64_t, report::DrawRef>, Kernel> kernel;
};

void draw_dispatch(DispatchSectionState& state, const Snapshot& now, report::DrawRef ref);

}  // namespace tilecast::gui
