// The shown frame beside itself on other GPUs, or beside another capture.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gui/model/snapshot.h"
#include "report/study/comparison.h"
#include "report/study/frame_diff.h"

namespace tilecast::gui {

struct GpuComparison {
  std::vector<report::ComparedGpu> gpus;  // the snapshot's first
  std::vector<report::DrawRef> draws;     // those whose time differs most first
};

GpuComparison compare_with_gpus(const Snapshot& shown, std::span<const std::string> names);

// The other capture is "before", and the shown one "after".
struct CaptureComparison {
  Cost before;
  report::FrameDiff diff;
};

CaptureComparison compare_with_capture(const Snapshot& shown, const Revision& other);

}  // namespace tilecast::gui
