// Takes one bin through every pass of the frame, so that its depth never leaves the cache.
#pragma once

#include <span>
#include <vector>

#include "frontend/raster/depth_surfaces.h"
#include "frontend/raster/occlusion.h"
#include "frontend/raster/shader_coverage.h"

namespace tilecast::frontend {

// One job's triangles in one bin and layer.
struct BinEntry {
  const Job* job = nullptr;
  const BinnedTriangles* binned = nullptr;
  const BinRun* run = nullptr;
};

// Neighbouring fragments of one job, kept in case they are chosen for shading.
struct FragmentSample {
  const Job* job = nullptr;
  uint32_t represented_quads = 0;
  uint32_t first = 0;  // in BinResult::fragments
  uint32_t count = 0;
};

struct BinResult {
  struct Cell {
    uint32_t pass = 0;
    uint32_t layer = 0;
    uint16_t column = 0;
    uint16_t row = 0;
    uint32_t draw_count = 0;
  };

  std::vector<Cell> cells;
  std::vector<CellDraw> draws;  // of each cell in turn
  std::vector<FragmentSample> samples;
  std::vector<BlockFragments> fragments;
};

// One for each thread.
class BinStage {
 public:
  // With `keep_every_fragment` the samples hold them all; otherwise one cell of each draw.
  BinStage(const DepthSurfaces& surfaces, size_t draw_count, bool keep_every_fragment);

  // The entries are all of one bin, in draw order. They are reordered.
  BinResult run(std::span<BinEntry> entries);

  // For each draw of the frame, summed over the bins that this thread has run.
  const std::vector<DrawTally>& tallies() const { return tallies_; }

 private:
  void rasterise_layer(std::span<const BinEntry> entries);
  void account_layer(std::span<const BinEntry> entries);
  void close_draw(std::span<const BinEntry> entries, size_t first_entry, const CellTallies& cells);
  void choose_sample(std::span<const BinEntry> entries, size_t first_entry, uint32_t quads);
  void keep_fragments(const Job& job, std::span<const BlockHit> hits, uint32_t cell,
                      const BlockHit* chosen, uint32_t represented_quads);
  std::span<const BlockHit> hits_of(size_t entry) const;

  const DepthSurfaces& surfaces_;
  const bool keep_every_fragment_;
  std::vector<DrawTally> tallies_;

  int32_t left_px_ = 0;
  int32_t top_px_ = 0;
  BinSurfaces bin_surfaces_;
  ShaderCoverage shader_coverage_;
  OcclusionSweep occlusion_;
  HitLog log_;
  std::vector<size_t> entry_starts_;                             // in the log, and then its end
  std::array<std::vector<CellDraw>, kBinCells> reversed_cells_;  // last draw first
  BinResult result_;
};

}  // namespace tilecast::frontend
