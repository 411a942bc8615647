// The time of a whole operation, from those of its components.
#pragma once

#include <string>
#include <vector>

#include "gpu/gpu.h"
#include "shader_model/component/operation.h"

namespace tilecast::component {

struct StepTime {
  std::string name;
  double runs = 1;
  double time_ms = 0;  // of one run
  std::string bottleneck;
};

struct OperationTime {
  double time_ms = 0;
  double hidden_ms = 0;  // of the steps' times, by overlapping bulks
  bool unified_memory = true;
  std::string bottleneck;  // that of the step that takes longest in all
  std::vector<StepTime> steps;
  std::vector<std::string> assumptions;
};

// Throws InputError for a kernel that cannot be read, or that the GPU cannot start.
OperationTime operation_time(const Operation& operation, const Gpu& gpu);

}  // namespace tilecast::component
