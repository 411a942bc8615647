#pragma once

#include <array>

namespace tilecast {

// The linear value of each 8-bit sRGB code.
const std::array<float, 256>& srgb_to_linear();

// For a value from 0 to 1.
float linear_to_srgb(float linear);

}  // namespace tilecast
