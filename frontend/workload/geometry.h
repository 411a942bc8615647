// What became of a draw's vertices and primitives, summed over instances and views.
#pragma once

#include <array>
#include <cstdint>

namespace tilecast {

// Sums over primitives of their bounding boxes, cut to the scissor.
struct ExtentSums {
  float count = 0;
  float width_px = 0;
  float height_px = 0;
  float area_px = 0;
};

// Element i holds the primitives whose box has a longer side of up to 2^(i+1) pixels; the last
// holds all larger ones.
using ExtentsBySize = std::array<ExtentSums, 10>;

// The expected number of (primitive, tile) pairs when boxes fall anywhere on a grid of tiles.
double tile_overlaps(const ExtentSums& extents, double tile_width_px, double tile_height_px);

struct GeometryCounts {
  uint64_t vertices = 0;  // as input assembly counts them
  uint64_t primitives = 0;

  // Each primitive falls in one of these four.
  double outside_view = 0;
  double facing_away = 0;
  double between_samples = 0;  // too small or thin for its box to hold a sample
  double rasterised = 0;
  double clipped = 0;  // of those rasterised, cut by the near, far or a user's plane
  ExtentsBySize extents{};

  // Vertex shader runs under each scheme of reuse.
  double distinct_vertices = 0;
  double vertices_after_fifo32 = 0;    // missing a first-in, first-out cache of 32
  double vertices_in_groups_of_4 = 0;  // when runs of four consecutive indices are shaded together
  double surviving_vertices = 0;       // distinct ones of the rasterised primitives

  double index_bytes = 0;
  // For one vertex. Fetches bring in whole lines, so interleaved attributes count as their stride.
  float position_fetch_bytes = 0;  // of the streams that feed the position
  float varying_fetch_bytes = 0;   // of the streams that feed the varyings
  float all_fetch_bytes = 0;
  double distinct_fetch_bytes = 0;  // of the whole draw, instances sharing their vertices
  float varying_bytes = 0;          // that the fragment shader reads, half precision as two
};

}  // namespace tilecast
