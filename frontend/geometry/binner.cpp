#include "frontend/geometry/binner.h"

#include <algorithm>
#include <utility>

namespace tilecast::frontend {

BinnedTriangles Binner::take() {
  BinnedTriangles binned{triangles_};
  PixelRect bins{kMaxSidePx, kMaxSidePx, 0, 0};
  std::vector<uint32_t> layers;
  for (const Reach& reach : reaches_) {
    bins = enclose(bins, {reach.left, reach.top, reach.right, reach.bottom});
    if (layers.empty() || layers.back() != reach.layer) layers.push_back(reach.layer);
  }
  std::ranges::sort(layers);
  layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
  for (const uint32_t layer : layers) sort_layer(layer, bins, binned);
  triangles_.clear();
  reaches_.clear();
  return binned;
}

// A counting sort, which keeps each bin's triangles in draw order.
void Binner::sort_layer(uint32_t layer, const PixelRect& bins, BinnedTriangles& binned) {
  const int32_t columns = bins.width();
  cursors_.assign(static_cast<size_t>(columns) * bins.height(), 0);
  const auto for_each_bin = [&](auto visit) {
    for (uint32_t triangle = 0; triangle < reaches_.size(); ++triangle) {
      const Reach reach = reaches_[triangle];
      if (reach.layer != layer) continue;
      for (int32_t row = reach.top; row <= reach.bottom; ++row) {
        for (int32_t column = reach.left; column <= reach.right; ++column) {
          visit(triangle, cursors_[(row - bins.top) * columns + column - bins.left]);
        }
      }
    }
  };
  for_each_bin([](uint32_t /*triangle*/, uint32_t& count) { ++count; });
  auto end = static_cast<uint32_t>(binned.order.size());
  for (int32_t bin = 0; bin < std::ssize(cursors_); ++bin) {
    const uint32_t begin = end;
    end += std::exchange(cursors_[bin], begin);
    if (end == begin) continue;
    binned.runs.push_back({static_cast<uint16_t>(bins.left + bin % columns),
                           static_cast<uint16_t>(bins.top + bin / columns), layer, begin, end});
  }
  binned.order.resize(end);
  for_each_bin([&](uint32_t triangle, uint32_t& cursor) { binned.order[cursor++] = triangle; });
}

}  // namespace tilecast::frontend
