// The cache lines under each quad of lanes.
#pragma once

#include <array>
#include <cstdint>

#include "shader_model/texture/taps.h"

namespace tilecast::shader {

inline constexpr uint32_t kTextureLineBytes = 64;

// A line of a tiled image holds a patch of blocks that is as near square as can be.
struct LineLayout {
  std::array<int32_t, 2> texels{1, 1};  // across and down
  float bytes_per_texel = 0;
};

LineLayout line_layout(const Texture::Levels& texture);

// Each lane has its quad's values. Boxes are in lines and include their ends.
struct LineBoxes {
  PerLane<int32_t> first[2];
  PerLane<int32_t> last[2];
  PerLane<int32_t> scattered;  // the taps are too far apart for a box to describe them
};

// Anisotropic probes stretch the boxes.
void find_line_boxes(const ImageAccess& access, const Lookup& lookup, uint32_t level,
                     const Taps& taps, const LineLayout& layout, LineBoxes& boxes);

}  // namespace tilecast::shader
