// Where a variant's cycles go. All are for one thread on one core.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shader_model/cost/timing.h"

namespace tilecast::shader {

// As an offline compiler counts: nominal rates, bilinear samples, and a line for each access.
struct StaticCycles {
  ByUnit<double> total;  // each instruction once
  ByUnit<double> shortest;
  std::optional<ByUnit<double>> longest;  // none if it has a loop that was not unrolled
};

StaticCycles static_cycles(const Variant& variant, const ShaderCore& core);

struct CostShare {
  uint32_t index = 0;  // into Module::source_lines, or of a block
  ByUnit<double> cycles;
};

// Those that cost anything, in order of index. With a profile, they are weighted by how often a
// warp runs them and by its filters and coalescing; without, they add up to StaticCycles::total.
std::vector<CostShare> cost_by_line(const Variant& variant, const ShaderCore& core,
                                    const RunFacts& facts = {});
std::vector<CostShare> cost_by_block(const Variant& variant, const ShaderCore& core,
                                     const RunFacts& facts = {});

}  // namespace tilecast::shader
