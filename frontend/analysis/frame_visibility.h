// Coverage and visibility of every draw of a frame.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "frontend/analysis/frame_geometry.h"
#include "frontend/raster/bin_stage.h"

namespace tilecast::frontend {

// The most (cell, draw) pairs of a frame.
inline constexpr uint64_t kMaxCellDraws = 16'000'000;

struct FrameVisibility {
  std::vector<BinResult> bins;     // in Z order
  std::vector<DrawTally> tallies;  // for each draw of the frame
};

FrameVisibility run_visibility(const Frame& frame, const FrameGeometry& geometry,
                               bool keep_every_fragment, const Progress& progress);

// One for each pass.
std::vector<CellGrid> gather_cells(const Frame& frame, std::span<const BinResult> bins);

}  // namespace tilecast::frontend
