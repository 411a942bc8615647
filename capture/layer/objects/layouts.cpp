#include "capture/layer/objects/layouts.h"

#include <algorithm>

namespace tilecast::layer {
namespace {

// Stencil has a layout of its own, after those of all other subresources.
size_t layout_index(const Image& image, bool stencil, uint32_t mip, uint32_t layer) {
  return (size_t{stencil ? image.mip_levels : 0} + mip) * image.layers + layer;
}

}  // namespace

VkImageSubresourceRange resolve_range(const Image& image, VkImageSubresourceRange range) {
  range.baseMipLevel = std::min(range.baseMipLevel, image.mip_levels - 1);
  range.baseArrayLayer = std::min(range.baseArrayLayer, image.layers - 1);
  range.levelCount = std::min(range.levelCount, image.mip_levels - range.baseMipLevel);
  range.layerCount = std::min(range.layerCount, image.layers - range.baseArrayLayer);
  return range;
}

VkImageSubresourceRange range_of(const VkImageSubresourceLayers& layers) {
  return {layers.aspectMask, layers.mipLevel, 1, layers.baseArrayLayer, layers.layerCount};
}

VkImageSubresourceRange image_range(const ImageViewObject& view) {
  return resolve_range(view.image->description, view.description.range);
}

bool overlap(const VkImageSubresourceRange& first, const VkImageSubresourceRange& second) {
  return (first.aspectMask & second.aspectMask) != 0 &&
         first.baseMipLevel < second.baseMipLevel + second.levelCount &&
         second.baseMipLevel < first.baseMipLevel + first.levelCount &&
         first.baseArrayLayer < second.baseArrayLayer + second.layerCount &&
         second.baseArrayLayer < first.baseArrayLayer + first.layerCount;
}

VkImageLayout layout_of(const ImageObject& image, const VkImageSubresource& subresource) {
  const size_t index =
      layout_index(image.description, subresource.aspectMask == VK_IMAGE_ASPECT_STENCIL_BIT,
                   subresource.mipLevel, subresource.arrayLayer);
  return index < image.layouts.size() ? image.layouts[index] : VK_IMAGE_LAYOUT_UNDEFINED;
}

void set_layout(ImageObject& image, const VkImageSubresourceRange& range, VkImageLayout layout) {
  const VkImageSubresourceRange part = resolve_range(image.description, range);
  image.layouts.resize(layout_index(image.description, true, image.description.mip_levels, 0));
  for (const bool stencil : {false, true}) {
    constexpr VkImageAspectFlags kStencil = VK_IMAGE_ASPECT_STENCIL_BIT;
    const VkImageAspectFlags aspects = stencil ? kStencil : ~kStencil;
    if ((part.aspectMask & aspects) == 0) continue;
    for (uint32_t mip = part.baseMipLevel; mip < part.baseMipLevel + part.levelCount; ++mip) {
      const size_t first = layout_index(image.description, stencil, mip, part.baseArrayLayer);
      std::fill_n(&image.layouts[first], part.layerCount, layout);
    }
  }
}

}  // namespace tilecast::layer
