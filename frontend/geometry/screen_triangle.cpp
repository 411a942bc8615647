#include "frontend/geometry/screen_triangle.h"

#include <algorithm>

namespace tilecast::frontend {

SamplePattern sample_pattern(uint32_t samples) {
  // The pattern for n samples starts at element n - 1.
  static constexpr std::array<SubpixelPoint, 31> kPositions = {{
      {128, 128}, {192, 192}, {64, 64},   {96, 32},  {224, 96},  {32, 160},  {160, 224}, {144, 80},
      {112, 176}, {208, 144}, {80, 48},   {48, 208}, {16, 112},  {176, 240}, {240, 16},  {144, 144},
      {112, 80},  {80, 160},  {192, 112}, {48, 96},  {160, 208}, {208, 176}, {176, 48},  {96, 224},
      {128, 16},  {64, 32},   {32, 192},  {0, 128},  {240, 64},  {224, 240}, {16, 0},
  }};
  const uint32_t count = std::bit_floor(std::clamp(samples, 1U, kMaxPatternSamples));
  SamplePattern pattern{std::span(kPositions).subspan(count - 1, count), 1 << kSubpixelBits, 0};
  for (const SubpixelPoint& position : pattern.positions) {
    pattern.lowest = std::min({pattern.lowest, position.x, position.y});
    pattern.highest = std::max({pattern.highest, position.x, position.y});
  }
  return pattern;
}

}  // namespace tilecast::frontend
