#pragma once

#include <cstdint>
#include <vector>

#include "formats/pixels.h"

namespace tilecast {

// Rows of RGBA8 for display. Values from 0 to 1 keep their encoding, floating-point colour is
// clamped and encoded as sRGB, and a single channel is grey. Depth and integers are stretched over
// the range that they use.
std::vector<uint8_t> to_picture(const Pixels& pixels);

}  // namespace tilecast
