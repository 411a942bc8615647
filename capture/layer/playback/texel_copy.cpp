#include "capture/layer/playback/texel_copy.h"

#include <algorithm>

namespace tilecast::layer {
namespace {

// The end in whose texels the extent is given.
const CopyEnd& measuring_end(const TexelCopy& copy) {
  return copy.source.image != VK_NULL_HANDLE ? copy.source : copy.destination;
}

const FormatInfo& measuring_format(const Device& device, const TexelCopy& copy) {
  const CopyEnd& end = measuring_end(copy);
  const VkFormat format = device.images.at(end.image)->description.format;
  return format_info(aspect_format(format, end.subresource.aspectMask));
}

uint32_t blocks_for(uint32_t texels, uint32_t block_texels) {
  return (texels + block_texels - 1) / block_texels;
}

}  // namespace

BlockBox block_box(const Device& device, const TexelCopy& copy) {
  const FormatInfo& format = measuring_format(device, copy);
  return {format.block_bytes, blocks_for(copy.extent.width, format.block_width),
          blocks_for(copy.extent.height, format.block_height),
          std::max(copy.extent.depth, measuring_end(copy).subresource.layerCount)};
}

Pitches buffer_pitches(const Device& device, const TexelCopy& copy) {
  const FormatInfo& format = measuring_format(device, copy);
  const CopyEnd& end = copy.source.buffer != VK_NULL_HANDLE ? copy.source : copy.destination;
  const uint64_t row_bytes =
      uint64_t{format.block_bytes} *
      blocks_for(std::max(end.row_texels, copy.extent.width), format.block_width);
  return {row_bytes, row_bytes * blocks_for(std::max(end.slice_rows, copy.extent.height),
                                            format.block_height)};
}

uint64_t spanned_bytes(const BlockBox& box, const Pitches& pitches) {
  if (box.bytes() == 0) return 0;
  return (box.slices - 1) * pitches.slice_bytes + (box.rows - 1) * pitches.row_bytes +
         box.row_bytes();
}

}  // namespace tilecast::layer
