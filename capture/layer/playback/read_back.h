// Copies resources to the host at the present point of a playback, leaving them as they were.
#pragma once

#include <compare>

#include "capture/layer/playback/playback.h"

namespace tilecast::layer {

// One aspect of one mip level.
struct ImagePart {
  VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
  uint32_t mip = 0;
  uint32_t first_layer = 0;
  uint32_t layers = 1;
  uint32_t first_slice = 0;
  uint32_t slices = 1;

  auto operator<=>(const ImagePart&) const = default;
  VkImageSubresourceRange range() const { return {aspect, mip, 1, first_layer, layers}; }
};

// Gets the bytes once the device has run the copy. They last only as long as the call.
using ByteReceiver = std::function<void(std::span<const std::byte>)>;
using PixelReceiver = std::function<void(std::vector<std::byte>)>;

// The receiver is a step of the playback.
void read_buffer(Playback& playback, const VkDescriptorBufferInfo& range, ByteReceiver receive);

// The receiver is an arrival of the playback. It gets pixels as ImageView lays them out, with zeros
// for undefined layers. False, with no call, if all are undefined or the image cannot be read.
bool read_image(Playback& playback, const ImageObject& image, const ImagePart& part,
                PixelReceiver receive);

}  // namespace tilecast::layer
