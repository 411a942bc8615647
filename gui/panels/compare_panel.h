// The frame on several GPUs, or against another capture.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gui/model/comparison.h"
#include "gui/model/derived.h"
#include "gui/model/session.h"

namespace tilecast::gui {

struct CompareState {
  bool compares_captures = false;
  bool wants_capture = false;  // the user has asked to open the other one
  std::vector<std::string> other_gpus{"adreno-750", "apple-m1"};

  Derived<std::pair<uint64_t, std::vector<std::string>>, GpuComparison> gpus;
  Derived<std::pair<uint64_t, std::shared_ptr<const Revision>>, CaptureComparison> captures;
};

void draw_compare(CompareState& state, Session& session);

}  // namespace tilecast::gui
