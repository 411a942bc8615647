#pragma once

#include "formats/pixels.h"

namespace tilecast {

// The share of their size that pixels keep under lossless framebuffer compression such as AFBC or
// UBWC, headers included: for RGBA8 about 0.05 if flat, 0.13 for a gradient and 1.05 for noise.
// Give it whole bands of 16 rows. It is 1 for a format that is already compressed, or no pixels.
float compressed_share(const Pixels& pixels);

}  // namespace tilecast
