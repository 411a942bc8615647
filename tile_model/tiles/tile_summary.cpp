#include "tile_model/tiles/tile_summary.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace tilecast {
namespace {

constexpr size_t kFullestTiles = 4;
constexpr uint32_t kEndOfChain = ~uint32_t{0};

// For each tile, a chain through the entries of CellGrid::cells that lie in it.
class CellsByTile {
 public:
  CellsByTile(const CellGrid& grid, uint32_t cells_across, uint32_t cells_down)
      : grid_(grid), next_(grid.cells.size()) {
    const uint32_t columns = (grid.columns + cells_across - 1) / cells_across;
    const uint32_t rows = (grid.rows + cells_down - 1) / cells_down;
    first_.assign(size_t{columns} * rows * grid.layers, kEndOfChain);
    for (uint32_t entry = 0; entry < next_.size(); ++entry) {
      const uint32_t line = grid.cells[entry] / grid.columns;
      const uint32_t row = line / grid.rows * rows + line % grid.rows / cells_down;
      const uint32_t tile = row * columns + grid.cells[entry] % grid.columns / cells_across;
      if (first_[tile] == kEndOfChain) touched_.push_back(tile);
      next_[entry] = std::exchange(first_[tile], entry);
    }
  }

  std::span<const uint32_t> touched() const { return touched_; }

  // Calls visit(draw, work), where a primitive counts as much as a quad.
  template <class Visit>
  void for_each_draw(uint32_t tile, Visit visit) const {
    for (uint32_t entry = first_[tile]; entry != kEndOfChain; entry = next_[entry]) {
      for (uint32_t i = grid_.starts[entry]; i < grid_.starts[entry + 1]; ++i) {
        const CellDraw& cell = grid_.draws[i];
        visit(cell.draw, cell.primitives + cell.quads.depth_passed);
      }
    }
  }

 private:
  const CellGrid& grid_;
  std::vector<uint32_t> first_;
  std::vector<uint32_t> next_;
  std::vector<uint32_t> touched_;
};

struct DrawTally {
  uint32_t last_tile = kEndOfChain;
  uint32_t tiles = 0;
  float in_last_tile = 0;
  float peak = 0;
  double total = 0;

  float share(float work) const { return total > 0 ? static_cast<float>(work / total) : 0; }
};

}  // namespace

TileSummary summarise_tiles(const CellGrid& grid, uint32_t cells_across, uint32_t cells_down) {
  if (grid.cells.empty()) return {};
  const CellsByTile cells(grid, cells_across, cells_down);
  std::vector<DrawTally> tallies;
  std::vector<std::pair<float, uint32_t>> work_and_tile;
  work_and_tile.reserve(cells.touched().size());
  for (const uint32_t tile : cells.touched()) {
    float tile_work = 0;
    cells.for_each_draw(tile, [&](uint32_t draw, float work) {
      if (draw >= tallies.size()) tallies.resize(draw + 1);
      DrawTally& tally = tallies[draw];
      if (std::exchange(tally.last_tile, tile) != tile) {
        ++tally.tiles;
        tally.in_last_tile = 0;
      }
      tally.in_last_tile += work;
      tally.peak = std::max(tally.peak, tally.in_last_tile);
      tally.total += work;
      tile_work += work;
    });
    work_and_tile.emplace_back(tile_work, tile);
  }

  TileSummary summary = {.touched_tiles = static_cast<uint32_t>(cells.touched().size()),
                         .touched_cells = static_cast<uint32_t>(grid.cells.size())};
  for (const DrawTally& tally : tallies) {
    summary.draws.push_back({tally.tiles, tally.share(tally.peak)});
  }
  summary.fullest_tiles.resize(std::min(kFullestTiles, work_and_tile.size()));
  std::ranges::partial_sort(work_and_tile, work_and_tile.begin() + summary.fullest_tiles.size(),
                            std::greater());
  for (size_t rank = 0; rank < summary.fullest_tiles.size(); ++rank) {
    cells.for_each_draw(work_and_tile[rank].second, [&](uint32_t draw, float work) {
      summary.fullest_tiles[rank].push_back({draw, tallies[draw].share(work)});
    });
  }
  return summary;
}

}  // namespace tilecast
