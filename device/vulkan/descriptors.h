#pragma once

#include <vector>

#include "device/vulkan/buffer.h"
#include "device/vulkan/image.h"

namespace tilecast::device {

// One binding. Several elements in one of the lists make it an array.
struct Descriptor {
  uint32_t binding = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  std::vector<VkDescriptorBufferInfo> buffers;
  std::vector<VkDescriptorImageInfo> images;
  std::vector<VkBufferView> texel_buffers;
  // Makes the array longer than the list, and so partially bound.
  uint32_t unbound_elements = 0;
};

Descriptor uniform_buffer(uint32_t binding, const Buffer& buffer);
Descriptor storage_buffer(uint32_t binding, const Buffer& buffer);
Descriptor sampled_image(uint32_t binding, const Image& image, VkSampler sampler);
Descriptor storage_image(uint32_t binding, const Image& image);
Descriptor input_attachment(uint32_t binding, const Image& image);

// A written set with a layout of its own, visible to all stages. Sets of the same bindings and
// types are compatible, so the layout of any one of them serves for a pipeline.
class DescriptorSet {
 public:
  DescriptorSet(const Device& device, const std::vector<Descriptor>& descriptors);

  VkDescriptorSet handle() const { return set_; }
  VkDescriptorSetLayout layout() const { return layout_.get(); }

 private:
  Owned<VkDescriptorSetLayout> layout_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace tilecast::device
