#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include "tile_model/price.h"
#include "tile_model/pricing/shader_cache.h"
#include "tile_model/tiles/tile_summary.h"

namespace tilecast {

// Past a fixed size it forgets, so a long session of edits does not grow without end. A pricing
// holds on to the parts that it uses.
struct PricingCache::Contents {
 public:
  std::shared_ptr<ShaderCache> shaders_for(const CoreRules& rules);
  std::shared_ptr<const TileSummary> tiles_of(const PassWork& pass, const TileLayout& layout);

 private:
  using GridAndTileSize = std::tuple<std::shared_ptr<const CellGrid>, uint32_t, uint32_t>;

  std::mutex mutex_;
  std::vector<std::shared_ptr<ShaderCache>> shaders_;
  std::map<GridAndTileSize, std::shared_ptr<const TileSummary>> tiles_;
};

}  // namespace tilecast
