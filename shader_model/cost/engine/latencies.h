// The formulas that both timing modes take their latencies from.
#pragma once

#include "shader_model/cost/timing.h"

namespace tilecast::shader {

// From the end of an instruction's turn at its unit to its result, misses included.
ByUnit<double> mean_latencies(const WarpSummary& summary, const ShaderCore& core,
                              const MemoryConditions& memory, const CoreTime& time);

// Shared memory and atomics take their turns at the load/store unit.
constexpr Unit server_of(Unit unit) {
  return unit == Unit::kShared || unit == Unit::kAtomic ? Unit::kLoadStore : unit;
}

}  // namespace tilecast::shader
