#pragma once

#include "capture/frame/frame.h"

namespace tilecast::layer {

// The colour image that a frame ended by kFrameEndLabel is taken to present: the one that it wrote
// last, if any.
std::vector<ImageId> last_colour_written(const Frame& frame);

}  // namespace tilecast::layer
