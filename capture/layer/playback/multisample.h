// A multisampled image cannot be copied to a buffer. Each layer is copied to an image that a shader
// may sample, whose bits for sample 0 the shader writes out.
#pragma once

#include "capture/layer/playback/playback.h"

namespace tilecast::layer {

bool can_read_samples(const Device& device, const Image& image, VkImageAspectFlags aspect);

class SampleReader {
 public:
  SampleReader(Playback& playback, const Image& image, VkImageAspectFlags aspect);

  // Makes room for one more layer. Its bytes will be for pack_samples().
  Staging prepare();

  // Fills the room of that index. It binds a compute pipeline and a descriptor set.
  void read(size_t index, VkImage source, VkImageLayout layout,
            const VkImageSubresourceLayers& subresource);

 private:
  void make_image(const Image& image);
  void make_pipeline();

  Playback& playback_;
  VkImageAspectFlags aspect_;
  VkExtent3D extent_;
  VkFormat format_;  // of the sampled image
  uint32_t words_per_texel_;
  VkImage image_ = VK_NULL_HANDLE;
  VkImageView view_ = VK_NULL_HANDLE;
  VkDescriptorSetLayout set_layout_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  std::vector<VkDescriptorSet> sets_;
};

// Turns the shader's words into texels of an aspect_format().
void pack_samples(VkFormat format, std::span<const std::byte> words, std::span<std::byte> texels);

}  // namespace tilecast::layer
