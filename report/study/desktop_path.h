#pragma once

#include <string>
#include <vector>

#include "frontend/workload/workload.h"
#include "gpu/gpu.h"

namespace tilecast::report {

// Choices that an engine makes on a desktop driver and would not make on this GPU, so that the
// frame may not be the one that a phone would get. None for a frame from `capture --as`.
std::vector<std::string> desktop_path_signs(const Workload& workload, const Gpu& gpu);

}  // namespace tilecast::report
