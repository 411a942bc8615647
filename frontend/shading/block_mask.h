// Pixels are rasterised in aligned blocks of 8x8, as a mask with bit 8 * y + x for each.
#pragma once

#include <bit>
#include <cstdint>

namespace tilecast::frontend {

inline constexpr int32_t kBlockSidePx = 8;
inline constexpr uint32_t kBlockPixels = 64;
using BlockMask = uint64_t;
inline constexpr BlockMask kWholeBlock = ~BlockMask{0};

// The top left pixel of each quad that has a pixel in the mask.
inline BlockMask quad_corners(BlockMask mask) {
  mask |= mask >> 1;
  return (mask | mask >> 8) & 0x0055005500550055;
}

inline uint32_t count_quads(BlockMask mask) { return std::popcount(quad_corners(mask)); }

// The pixel of one of a quad's lanes.
inline int lane_pixel(int corner, uint32_t lane) {
  return corner + static_cast<int>((lane & 1) + (lane & 2) * 4);
}

}  // namespace tilecast::frontend
