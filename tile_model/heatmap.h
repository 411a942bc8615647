// Where on the screen a render pass spends its fragment phase.
#pragma once

#include <vector>

#include "frontend/workload/workload.h"
#include "tile_model/estimate.h"

namespace tilecast {

struct CellCost {
  float time_ms = 0;   // its share of the fragment phase; all cells add up to the phase's work
  float overdraw = 0;  // fragments shaded for each pixel
  float primitives = 0;
  float dram_bytes = 0;
  Unit bottleneck = Unit::kTileMemory;  // that of its costliest draw
};

// Cells of kCellSidePx, row by row from pixel (0, 0), with layers summed.
struct Heatmap {
  uint32_t columns = 0;
  uint32_t rows = 0;
  std::vector<CellCost> cells;
};

Heatmap heatmap(const PassWork& pass, const PassEstimate& estimate);

struct DrawShare {
  uint32_t draw = 0;
  double time_ms = 0;
};

// The draws that cost something in the cells under a rectangle, costliest first.
std::vector<DrawShare> draws_in(const PassWork& pass, const PassEstimate& estimate,
                                const VkRect2D& pixels);

}  // namespace tilecast
