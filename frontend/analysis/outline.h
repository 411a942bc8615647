#pragma once

#include "frontend/analysis/frame_shaders.h"
#include "frontend/workload/workload.h"

namespace tilecast::frontend {

// The Workload as far as it follows from the frame's structure, with nothing run or counted.
Workload outline_workload(const Frame& frame, const FrameShaders& shaders);

}  // namespace tilecast::frontend
