// What one run of an image instruction touches.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/texture/footprint/line_history.h"
#include "shader_model/texture/footprint/quads.h"

namespace tilecast::shader {

// About a warp: the lanes that share even the smallest cache.
inline constexpr uint32_t kLineGroupLanes = 16;

struct LevelFootprint {
  LineCounts lines;
  // Of the texture that the lanes' pixels cover, which leaves out the overlap with their
  // neighbours.
  float covered_bytes = 0;
  float layer_bytes = 0;
};

struct RunFootprint {
  FilterSums filters;
  uint32_t groups = 0;  // with an active lane
  int32_t first_layer = 0;
  int32_t last_layer = 0;
  uint32_t level_mask = 0;
  std::array<LevelFootprint, kMaxTextureLevels> levels;
};

// `image` is a small number that keeps different images' lines apart in the history.
RunFootprint measure_run(const TextureAccess& access, uint32_t image, LineHistory& history);

}  // namespace tilecast::shader
