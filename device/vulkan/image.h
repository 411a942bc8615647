// Between commands an image is always in its resting layout, which follows from its usage. Render
// passes and transfers move it out and back, so that no layout has to be tracked.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "device/vulkan/device.h"

namespace tilecast::device {

struct ImageDescription {
  std::string name;
  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
  uint32_t width = 1;
  uint32_t height = 1;
  uint32_t depth = 1;
  uint32_t levels = 1;
  uint32_t layers = 1;  // six for each cube
  VkImageViewType view_type = VK_IMAGE_VIEW_TYPE_2D;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  // By default a texture that can be uploaded. Transient attachments get lazily allocated memory.
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkComponentMapping swizzle{};
};

VkImageAspectFlags aspects_of(VkFormat format);

// The number of levels in a complete mipmap chain.
uint32_t full_level_count(uint32_t width, uint32_t height);

class Image {
 public:
  Image(const Device& device, ImageDescription description);

  const ImageDescription& description() const { return description_; }
  VkImage handle() const { return image_.get(); }
  // All levels and layers. Shaders see only the depth of a depth-stencil format.
  VkImageView view() const { return view_.get(); }
  Owned<VkImageView> make_view(VkImageViewType type, const VkImageSubresourceRange& range) const;
  VkImageLayout resting_layout() const;
  VkImageSubresourceRange whole_range() const;
  VkExtent3D extent(uint32_t level = 0) const;
  // All layers of a level, as a transfer sees them.
  VkImageSubresourceLayers level_layers(uint32_t level) const;

  // These three submit and wait. Texels are tightly packed, one layer after another.
  void upload(std::span<const std::byte> texels, uint32_t level = 0) const;
  void generate_mipmaps() const;
  // Needs VK_IMAGE_USAGE_TRANSFER_SRC_BIT, and a format that is not compressed.
  std::vector<std::byte> read_back(uint32_t texel_bytes, uint32_t level = 0) const;

 private:
  const Device* device_;
  ImageDescription description_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
};

// The layout in which a subpass reads `image` as an input attachment.
VkImageLayout input_layout(const Image& image);

// Trilinear and repeating. Change what differs and pass it to make_sampler.
VkSamplerCreateInfo default_sampler();
Owned<VkSampler> make_sampler(const Device& device,
                              const VkSamplerCreateInfo& info = default_sampler());

}  // namespace tilecast::device
