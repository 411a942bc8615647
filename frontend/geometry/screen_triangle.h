// What geometry hands to the rasteriser. Points and lines arrive as pairs of triangles.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "frontend/input/prepared_draw.h"

namespace tilecast::frontend {

// Vertices snap to 1/256 of a pixel.
inline constexpr int kSubpixelBits = 8;
inline constexpr float kSubpixelsPerPx = 1 << kSubpixelBits;

// How far outside the viewport a primitive may reach without being clipped.
inline constexpr float kGuardBandPx = 2048;

// The rasteriser takes the screen in bins whose depth fits the first-level cache.
inline constexpr int kBinSideBits = 6;
inline constexpr int32_t kBinSidePx = 1 << kBinSideBits;

struct ScreenPoint {
  float x_px = 0;
  float y_px = 0;
  float depth = 0;
};

struct SubpixelPoint {
  int32_t x = 0;
  int32_t y = 0;
};

// Adding 1.5 * 2^52 leaves the nearest integer in a double's low bits, on every target alike.
inline int32_t snap(float px) {
  constexpr double kRounder = 6755399441055744.0;
  return static_cast<int32_t>(std::bit_cast<uint64_t>(double{px} * kSubpixelsPerPx + kRounder));
}

inline SubpixelPoint snap(const ScreenPoint& point) { return {snap(point.x_px), snap(point.y_px)}; }

// Positive if the corners run clockwise on the screen.
inline int64_t doubled_area(SubpixelPoint a, SubpixelPoint b, SubpixelPoint c) {
  return int64_t{b.x - a.x} * (c.y - a.y) - int64_t{c.x - a.x} * (b.y - a.y);
}

// Vulkan's standard sample locations, in subpixels from the pixel's corner.
struct SamplePattern {
  std::span<const SubpixelPoint> positions;
  int32_t lowest = 0;  // of any coordinate
  int32_t highest = 0;

  // Added to a subpixel coordinate, these give the first pixel with a sample at or after it and the
  // last with one before it.
  int32_t round_up() const { return (1 << kSubpixelBits) - 1 - highest; }
  int32_t round_down() const { return -1 - lowest; }
};

inline constexpr uint32_t kMaxPatternSamples = 16;

inline constexpr SubpixelPoint kPixelCentre{128, 128};
inline constexpr SamplePattern kCentreSample{{&kPixelCentre, 1}, 128, 128};

SamplePattern sample_pattern(uint32_t samples);

// The pixels that have a sample in the triangle's bounding box.
inline PixelRect sampled_box(SubpixelPoint a, SubpixelPoint b, SubpixelPoint c,
                             const SamplePattern& pattern) {
  const int32_t round_up = pattern.round_up();
  const int32_t round_down = pattern.round_down();
  return {(std::min(std::min(a.x, b.x), c.x) + round_up) >> kSubpixelBits,
          (std::min(std::min(a.y, b.y), c.y) + round_up) >> kSubpixelBits,
          (std::max(std::max(a.x, b.x), c.x) + round_down) >> kSubpixelBits,
          (std::max(std::max(a.y, b.y), c.y) + round_down) >> kSubpixelBits};
}

struct ScreenTriangle {
  std::array<ScreenPoint, 3> corners;  // clockwise
  uint16_t primitive = 0;              // its ordinal in the job
  bool front_facing = true;
};

// The triangles of one job that reach one bin of one layer.
struct BinRun {
  uint16_t column = 0;
  uint16_t row = 0;
  uint32_t layer = 0;
  uint32_t begin = 0;  // in BinnedTriangles::order
  uint32_t end = 0;
};

struct BinnedTriangles {
  std::vector<ScreenTriangle> triangles;
  std::vector<uint32_t> order;  // indices into `triangles`
  std::vector<BinRun> runs;
};

}  // namespace tilecast::frontend
