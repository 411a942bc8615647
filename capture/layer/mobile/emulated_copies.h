// Copies to and from ASTC and ETC2 images that the driver holds decoded. The blocks of an upload
// are known only when it runs, so these copies are carried out in playback.
#pragma once

#include "capture/layer/playback/playback.h"
#include "capture/layer/playback/texel_copy.h"

namespace tilecast::layer {

// For the regions of one command, without the state mutex.
bool involves_emulated_image(const Device& device, std::span<const TexelCopy> copies);

void emulate_copies(Playback& playback, std::span<const TexelCopy> copies);

}  // namespace tilecast::layer
