#pragma once

#include "gpu/gpu.h"
#include "shader_model/cost/timing.h"

namespace tilecast {

// The GPU's caches and latencies as one of its cores sees them.
shader::MemoryConditions memory_conditions(const Gpu& gpu);

}  // namespace tilecast
