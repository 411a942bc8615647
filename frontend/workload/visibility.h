// What became of a draw's fragments, in the whole pass and in each cell of the screen.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tilecast {

inline constexpr uint32_t kCellSidePx = 16;

// Counts of 2x2 quads, each belonging to one primitive; every count is a part of the one before.
// An occluder is a later fragment that passes its tests and comes from a draw whose `occludes` is
// set.
struct QuadCounts {
  float rasterised = 0;
  float depth_passed = 0;  // by some sample, for depth and stencil, in draw order, before discard
  float coarse_visible =
      0;              // not in a block of 8x8 pixels where occluders hide all of the primitive
  float visible = 0;  // with a pixel that no occluder hides
};

struct CellDraw {
  uint32_t draw = 0;  // index in the pass
  float primitives = 0;
  QuadCounts quads;
};

// Quads that passed their tests and were then hidden, by how many quads came in their cell before
// the occluder did: element i is for fewer than 16 * 2^i, and the last for all the rest.
using OccluderDelays = std::array<float, 8>;

struct FragmentCounts {
  uint64_t samples_passed = 0;  // as a precise occlusion query counts them
  double samples_rasterised = 0;
  double pixels_depth_passed = 0;  // lanes of the depth-passed quads that are not helpers
  double pixels_visible = 0;
  QuadCounts quads;
  double cell_primitives = 0;  // (primitive, cell) pairs with some coverage

  // About the hidden quads, which are depth_passed less visible.
  OccluderDelays occluder_delays{};
  uint32_t first_occluder = 0;  // the range of draws that hid them
  uint32_t last_occluder = 0;
};

// The draws of each cell, in order. Layers and views follow each other as further rows.
struct CellGrid {
  uint32_t columns = 0;  // from pixel (0, 0) of the framebuffer
  uint32_t rows = 0;     // of one layer
  uint32_t layers = 1;
  // Only cells that something was drawn in, in no particular order. Cell cells[i], which is
  // (layer * rows + row) * columns + column, has draws[starts[i]] up to draws[starts[i + 1]].
  std::vector<uint32_t> cells;
  std::vector<uint32_t> starts{0};
  std::vector<CellDraw> draws;
};

}  // namespace tilecast
