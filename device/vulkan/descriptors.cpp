#include "device/vulkan/descriptors.h"

namespace tilecast::device {

Descriptor uniform_buffer(uint32_t binding, const Buffer& buffer) {
  return {binding, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, {{buffer.handle(), 0, VK_WHOLE_SIZE}}};
}

Descriptor storage_buffer(uint32_t binding, const Buffer& buffer) {
  return {binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {{buffer.handle(), 0, VK_WHOLE_SIZE}}};
}

Descriptor sampled_image(uint32_t binding, const Image& image, VkSampler sampler) {
  return {.binding = binding,
          .type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
          .images = {{sampler, image.view(), image.resting_layout()}}};
}

Descriptor storage_image(uint32_t binding, const Image& image) {
  return {.binding = binding,
          .type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
          .images = {{VK_NULL_HANDLE, image.view(), VK_IMAGE_LAYOUT_GENERAL}}};
}

Descriptor input_attachment(uint32_t binding, const Image& image) {
  return {.binding = binding,
          .type = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
          .images = {{VK_NULL_HANDLE, image.view(), input_layout(image)}}};
}

DescriptorSet::DescriptorSet(const Device& device, const std::vector<Descriptor>& descriptors) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorBindingFlags> binding_flags;
  // A pool may not be empty, even for a set that is.
  std::vector<VkDescriptorPoolSize> sizes = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
  std::vector<VkWriteDescriptorSet> writes;
  for (const Descriptor& descriptor : descriptors) {
    const auto written = static_cast<uint32_t>(
        descriptor.buffers.size() + descriptor.images.size() + descriptor.texel_buffers.size());
    const uint32_t count = written + descriptor.unbound_elements;
    const VkShaderStageFlags stages = descriptor.type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT
                                          ? VK_SHADER_STAGE_FRAGMENT_BIT
                                          : VK_SHADER_STAGE_ALL;
    bindings.push_back({descriptor.binding, descriptor.type, count, stages});
    binding_flags.push_back(count > written ? VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT : 0);
    sizes.push_back({descriptor.type, count});
    writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                      .dstBinding = descriptor.binding,
                      .descriptorCount = written,
                      .descriptorType = descriptor.type,
                      .pImageInfo = descriptor.images.data(),
                      .pBufferInfo = descriptor.buffers.data(),
                      .pTexelBufferView = descriptor.texel_buffers.data()});
  }

  const auto binding_count = static_cast<uint32_t>(bindings.size());
  const VkDescriptorSetLayoutBindingFlagsCreateInfo flags{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, binding_count,
      binding_flags.data()};
  const VkDescriptorSetLayoutCreateInfo layout_info{
      VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags, 0, binding_count,
      bindings.data()};
  layout_ = create(device.handle(), layout_info, vkCreateDescriptorSetLayout,
                   vkDestroyDescriptorSetLayout, "vkCreateDescriptorSetLayout");
  const VkDescriptorPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                             .pPoolSizes = sizes.data()};
  pool_ = create(device.handle(), pool_info, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                 "vkCreateDescriptorPool");

  VkDescriptorSetLayout set_layout = layout();
  const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               nullptr, pool_.get(), 1, &set_layout};
  check(vkAllocateDescriptorSets(device.handle(), &allocation, &set_), "vkAllocateDescriptorSets");
  for (VkWriteDescriptorSet& write : writes) write.dstSet = set_;
  vkUpdateDescriptorSets(device.handle(), binding_count, writes.data(), 0, nullptr);
}

}  // namespace tilecast::device
