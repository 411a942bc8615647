#pragma once

#include <span>

#include "tile_model/tiles/tile_summary.h"

namespace tilecast {

// The least time for cores that each take the next tile when they finish one. `spread_ms` is each
// draw's time in the cores if its work could be shared out evenly.
double scheduled_tiles_ms(const TileSummary& tiles, std::span<const double> spread_ms,
                          uint32_t cores);

}  // namespace tilecast
