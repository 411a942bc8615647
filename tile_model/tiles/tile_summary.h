// How a pass's work falls on tiles of one size. It is made once, so that pricing visits no cells.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/workload/visibility.h"

namespace tilecast {

struct DrawSpread {
  uint32_t tiles = 0;
  float peak_share = 0;  // of its work, in the tile that has most
};

struct WorkShare {
  uint32_t draw = 0;
  float share = 0;  // of that draw's work
};

struct TileSummary {
  uint32_t touched_tiles = 0;
  uint32_t touched_cells = 0;
  std::vector<DrawSpread> draws;  // may stop short of the pass's last draws, if they drew nothing
  std::vector<std::vector<WorkShare>> fullest_tiles;
};

TileSummary summarise_tiles(const CellGrid& grid, uint32_t cells_across, uint32_t cells_down);

}  // namespace tilecast
