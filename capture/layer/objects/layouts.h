// Subresources of an image, and the layout that each is in.
#pragma once

#include "capture/layer/objects/objects.h"

namespace tilecast::layer {

// With no VK_REMAINING_*.
VkImageSubresourceRange resolve_range(const Image& image, VkImageSubresourceRange range);

VkImageSubresourceRange range_of(const VkImageSubresourceLayers& layers);

// The subresources behind a view. The layers of a 2D view of a 3D image are slices of one layer.
VkImageSubresourceRange image_range(const ImageViewObject& view);

bool overlap(const VkImageSubresourceRange& first, const VkImageSubresourceRange& second);

VkImageLayout layout_of(const ImageObject& image, const VkImageSubresource& subresource);
void set_layout(ImageObject& image, const VkImageSubresourceRange& range, VkImageLayout layout);

}  // namespace tilecast::layer
