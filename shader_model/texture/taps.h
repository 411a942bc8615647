// The second step of an image instruction: the texels that each lane takes from one level.
#pragma once

#include <cstdint>

#include "shader_model/texture/lookup.h"

namespace tilecast::shader {

struct Taps {
  static constexpr uint32_t kMostCorners = 8;

  uint32_t lanes = 0;
  uint32_t corners = 0;  // bit n of a corner's number says whether it is the further along axis n
  int32_t width = 0;
  bool bordered = false;
  TileRegion region;
  PerLane<int32_t> members;  // all ones for lanes that read this level
  // These are set only in vectors that have a member, and always name a texel of the level.
  PerLane<int32_t> x[kMostCorners];
  PerLane<int32_t> row[kMostCorners];
  PerLane<int32_t> on_border[kMostCorners];  // if bordered
  PerLane<float> weight[kMostCorners];       // the level's own weight included
};

void place_taps(const TextureAccess& access, const Lookup& lookup, uint32_t level, Taps& taps);

// One channel of one level.
struct TapSource {
  Plane plane;
  float border = 0;
};

// Adds the weighted texels, or the results of their depth comparisons, to the members' sums.
void blend_taps(const TextureAccess& access, const Taps& taps, const TapSource& source,
                PerLane<float>& sums);

// Rounds finished sums to the values that an 8-bit channel can hold.
void round_to_unorm8(uint32_t lanes, PerLane<float>& sums);

// Gives the members one corner's texel with its bits unchanged, or its depth comparison.
void pick_taps(const TextureAccess& access, const Taps& taps, uint32_t corner,
               const TapSource& source, PerLane<float>& values);

}  // namespace tilecast::shader
