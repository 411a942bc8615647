// Which images a frame shows.
#pragma once

#include "capture/layer/objects/device.h"
#include "capture/layer/record/frame_tables.h"

namespace tilecast::layer {

std::vector<ImageId> presented_images(const Device& device, const VkPresentInfoKHR& info,
                                      FrameTables& tables);

// For a frame ended by kFrameEndLabel: the colour image that it wrote last, if any.
std::vector<ImageId> last_colour_written(const Frame& frame);

// gfxrecon-replay gives the recording images of its own, and copies each to the real swapchain in a
// last submit. This drops that copy and makes its source the presented image.
void drop_replayer_copies(Frame& frame);

}  // namespace tilecast::layer
