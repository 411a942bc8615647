#pragma once

#include <span>

#include "capture/layer/objects/device.h"

namespace tilecast::layer {

// The attachments of a render pass instance, whether or not its framebuffer is imageless.
std::span<const VkImageView> attachment_views(const Device& device,
                                              const VkRenderPassBeginInfo& info);

// Notes the layouts in which the pass will leave its attachments.
void track_final_layouts(const Device& device, const VkRenderPassBeginInfo& info);

}  // namespace tilecast::layer
