#pragma once

#include <functional>

#include "capture/frame/frame.h"
#include "frontend/workload/workload.h"

namespace tilecast {

struct AnalysisOptions {
  bool shade_every_fragment = false;  // slow: the truth that sampling is checked against
  // Called from any thread with the share done. It may throw to cancel.
  std::function<void(double)> on_progress;
};

// Does all the work that depends on a frame's contents, on oneTBB's threads. The result is the same
// for any number of them. Throws InputError for a frame that is damaged or past a limit.
Workload analyse(const Frame& frame, const AnalysisOptions& options = {});

}  // namespace tilecast
