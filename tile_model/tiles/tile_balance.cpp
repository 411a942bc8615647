#include "tile_model/tiles/tile_balance.h"

#include <algorithm>
#include <numeric>

namespace tilecast {

double scheduled_tiles_ms(const TileSummary& tiles, std::span<const double> spread_ms,
                          uint32_t cores) {
  double largest_ms = 0;
  for (size_t draw = 0; draw < std::min(tiles.draws.size(), spread_ms.size()); ++draw) {
    largest_ms = std::max(largest_ms, spread_ms[draw] * tiles.draws[draw].peak_share);
  }
  for (const std::vector<WorkShare>& tile : tiles.fullest_tiles) {
    double tile_ms = 0;
    for (const auto& [draw, share] : tile) {
      if (draw < spread_ms.size()) tile_ms += spread_ms[draw] * share;
    }
    largest_ms = std::max(largest_ms, tile_ms);
  }
  const double on_one_core_ms = largest_ms * cores;
  // Graham's bound on greedy scheduling adds the largest tile; a mean order adds about half of it.
  const double even_ms = std::accumulate(spread_ms.begin(), spread_ms.end(), 0.0);
  return std::max(on_one_core_ms, even_ms + (on_one_core_ms - largest_ms) / 2);
}

}  // namespace tilecast
