// Post-processing and the on-screen display.
#pragma once

#include "scenes/render/recording.h"

namespace tilecast::scenes {

// Into an open subpass.
void draw_sprites(Recording& recording, const device::RenderPass& pass, uint32_t subpass);

// Bloom and outlines as the options ask, and then the sprites.
void record_post_processing(Recording& recording, const device::Image& scene,
                            const device::Image& depth, const device::Image& output);

}  // namespace tilecast::scenes
