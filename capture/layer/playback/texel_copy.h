// The six commands that copy to or from an image, in one form.
#pragma once

#include <span>
#include <vector>

#include "capture/layer/objects/device.h"

namespace tilecast::layer {

// Either a buffer or an image.
struct CopyEnd {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset_bytes = 0;
  uint32_t row_texels = 0;  // zero: tightly packed
  uint32_t slice_rows = 0;

  VkImage image = VK_NULL_HANDLE;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
  VkImageSubresourceLayers subresource{};
  VkOffset3D corner{};
};

struct TexelCopy {
  CopyEnd source;
  CopyEnd destination;
  VkExtent3D extent{};  // in texels of the source, unless that is a buffer
};

// A copy's size in texels or compressed blocks, which is the same at both ends.
struct BlockBox {
  uint32_t block_bytes = 0;
  uint32_t columns = 0;
  uint32_t rows = 0;
  uint32_t slices = 0;  // or layers

  uint64_t row_bytes() const { return uint64_t{block_bytes} * columns; }
  uint64_t bytes() const { return row_bytes() * rows * slices; }
};

struct Pitches {
  uint64_t row_bytes = 0;
  uint64_t slice_bytes = 0;
};

BlockBox block_box(const Device& device, const TexelCopy& copy);

// For the end that is a buffer.
Pitches buffer_pitches(const Device& device, const TexelCopy& copy);

// From the first byte that is copied to the last.
uint64_t spanned_bytes(const BlockBox& box, const Pitches& pitches);

template <typename Region>
CopyEnd buffer_end(VkBuffer buffer, const Region& region) {
  return {buffer, region.bufferOffset, region.bufferRowLength, region.bufferImageHeight};
}

inline CopyEnd image_end(VkImage image, VkImageLayout layout,
                         const VkImageSubresourceLayers& subresource, VkOffset3D corner) {
  return {.image = image, .layout = layout, .subresource = subresource, .corner = corner};
}

template <typename Region>
std::vector<TexelCopy> texel_copies(VkBuffer source, VkImage destination, VkImageLayout layout,
                                    uint32_t count, const Region* regions) {
  std::vector<TexelCopy> copies;
  for (const Region& each : std::span(regions, count)) {
    copies.push_back({buffer_end(source, each),
                      image_end(destination, layout, each.imageSubresource, each.imageOffset),
                      each.imageExtent});
  }
  return copies;
}

template <typename Region>
std::vector<TexelCopy> texel_copies(VkImage source, VkImageLayout layout, VkBuffer destination,
                                    uint32_t count, const Region* regions) {
  std::vector<TexelCopy> copies = texel_copies(destination, source, layout, count, regions);
  for (TexelCopy& copy : copies) std::swap(copy.source, copy.destination);
  return copies;
}

template <typename Region>
std::vector<TexelCopy> texel_copies(VkImage source, VkImageLayout source_layout,
                                    VkImage destination, VkImageLayout destination_layout,
                                    uint32_t count, const Region* regions) {
  std::vector<TexelCopy> copies;
  for (const Region& each : std::span(regions, count)) {
    copies.push_back(
        {image_end(source, source_layout, each.srcSubresource, each.srcOffset),
         image_end(destination, destination_layout, each.dstSubresource, each.dstOffset),
         each.extent});
  }
  return copies;
}

inline std::vector<TexelCopy> texel_copies(const VkCopyBufferToImageInfo2* info) {
  return texel_copies(info->srcBuffer, info->dstImage, info->dstImageLayout, info->regionCount,
                      info->pRegions);
}

inline std::vector<TexelCopy> texel_copies(const VkCopyImageToBufferInfo2* info) {
  return texel_copies(info->srcImage, info->srcImageLayout, info->dstBuffer, info->regionCount,
                      info->pRegions);
}

inline std::vector<TexelCopy> texel_copies(const VkCopyImageInfo2* info) {
  return texel_copies(info->srcImage, info->srcImageLayout, info->dstImage, info->dstImageLayout,
                      info->regionCount, info->pRegions);
}

}  // namespace tilecast::layer
