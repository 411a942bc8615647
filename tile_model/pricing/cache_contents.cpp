#include "tile_model/pricing/cache_contents.h"

#include <algorithm>

namespace tilecast {
namespace {

constexpr size_t kMaxRuleSets = 64;
constexpr size_t kMaxSummaries = size_t{1} << 20;
constexpr size_t kMaxTileSummaries = size_t{1} << 15;

}  // namespace

PricingCache::PricingCache() : contents_(std::make_unique<Contents>()) {}

PricingCache::~PricingCache() = default;

std::shared_ptr<ShaderCache> PricingCache::Contents::shaders_for(const CoreRules& rules) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(shaders_, rules, &ShaderCache::rules);
  if (found != shaders_.end()) {
    if ((*found)->size() > kMaxSummaries) *found = std::make_shared<ShaderCache>(rules);
    return *found;
  }
  if (shaders_.size() == kMaxRuleSets) shaders_.erase(shaders_.begin());
  return shaders_.emplace_back(std::make_shared<ShaderCache>(rules));
}

std::shared_ptr<const TileSummary> PricingCache::Contents::tiles_of(const PassWork& pass,
                                                                    const TileLayout& layout) {
  const auto cells_across = [](uint32_t side_px) { return std::max(1U, side_px / kCellSidePx); };
  const GridAndTileSize key = {pass.grid, cells_across(layout.width_px),
                               cells_across(layout.height_px)};
  std::unique_lock lock(mutex_);
  if (const auto found = tiles_.find(key); found != tiles_.end()) return found->second;
  lock.unlock();
  auto summary = std::make_shared<const TileSummary>(
      summarise_tiles(*pass.grid, std::get<1>(key), std::get<2>(key)));
  lock.lock();
  if (tiles_.size() > kMaxTileSummaries) tiles_.clear();
  return tiles_.try_emplace(key, std::move(summary)).first->second;
}

}  // namespace tilecast
