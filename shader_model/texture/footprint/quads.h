// A lookup reduced to one entry for each quad of lanes, and the cache lines under each quad.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/texture/lookup.h"

namespace tilecast::shader {

template <class T>
struct alignas(32) PerQuad : std::array<T, kImageOpLanes / kQuadLanes> {};

// Sums over lanes, for the means of a TextureProfile.
struct FilterSums {
  double lanes = 0;
  double linear = 0;
  double levels = 0;
  double probes = 0;
  double level = 0;
  double texels = 0;

  void add(const FilterSums& other, double weight) {
    lanes += weight * other.lanes;
    linear += weight * other.linear;
    levels += weight * other.levels;
    probes += weight * other.probes;
    level += weight * other.level;
    texels += weight * other.texels;
  }
};

// Ranges are over a quad's active lanes, and include their ends.
struct Quads {
  uint32_t count = 0;  // rounded up to whole vectors
  FilterSums filters;
  PerQuad<float> lanes;
  PerQuad<float> level[2];
  PerQuad<float> layer[2];
  PerQuad<float> position[2][2];  // by axis, then end
  PerQuad<float> filter_radius;   // in texels
  PerQuad<float> probes;
  // These two are in texels of the first level, or of the fetched one.
  PerQuad<float> pixel_area;
  PerQuad<float> probe_reach[2];
};

void reduce_to_quads(const TextureAccess& access, const Lookup& lookup, Quads& quads);

// A line of a tiled image holds a patch of blocks that is as near square as can be.
struct LineLayout {
  std::array<int32_t, 2> texels{1, 1};  // across and down
  float bytes_per_texel = 0;
};

struct LineBoxes {
  uint32_t boxed = 0;      // a mask of the quads whose box is set
  uint32_t scattered = 0;  // and of those whose taps in the level are too far apart for one
  float covered_bytes = 0;
  PerQuad<int32_t> lines[2][2];  // by axis, then end
};

void find_line_boxes(const TextureAccess& access, const Quads& quads, uint32_t level,
                     const LineLayout& layout, LineBoxes& boxes);

}  // namespace tilecast::shader
