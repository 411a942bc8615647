#include "capture/layer/objects/descriptors.h"

#include <algorithm>
#include <cstring>

#include "capture/layer/objects/hooks.h"

namespace tilecast::layer {
namespace {

// Steps through a set's descriptors, or an inline block's bytes, running on into later bindings.
class SetCursor {
 public:
  SetCursor(SetObject& set, uint32_t binding, uint32_t element)
      : set_(set), binding_(set.layout->bindings.lower_bound(binding)), element_(element) {}

  // Whether there is another element.
  bool settle() {
    while (binding_ != set_.layout->bindings.end() && element_ >= binding_->second.count) {
      element_ -= binding_->second.count;
      ++binding_;
    }
    return binding_ != set_.layout->bindings.end();
  }

  DescriptorKind kind() const { return descriptor_kind(binding_->second.type); }
  DescriptorSlot& next_slot() { return next(set_.bindings[binding_->first].slots); }
  std::byte& next_byte() { return next(set_.bindings[binding_->first].inline_block); }

 private:
  template <typename Element>
  Element& next(std::vector<Element>& elements) {
    if (element_ >= elements.size()) elements.resize(element_ + 1);
    return elements[element_++];
  }

  SetObject& set_;
  std::map<uint32_t, SetLayoutObject::Binding>::const_iterator binding_;
  uint32_t element_;
};

void apply_copy(const Device& device, const VkCopyDescriptorSet& copy) {
  const auto source_set = device.sets.find(copy.srcSet);
  const auto destination_set = device.sets.find(copy.dstSet);
  if (!source_set || !destination_set) return;
  SetCursor source(*source_set, copy.srcBinding, copy.srcArrayElement);
  SetCursor destination(*destination_set, copy.dstBinding, copy.dstArrayElement);
  for (uint32_t i = 0; i < copy.descriptorCount && source.settle() && destination.settle(); ++i) {
    // By value: both may lie in one vector, which grows.
    if (source.kind() == DescriptorKind::kInlineBlock) {
      const std::byte byte = source.next_byte();
      destination.next_byte() = byte;
    } else {
      const DescriptorSlot slot = source.next_slot();
      destination.next_slot() = slot;
    }
  }
}

template <typename Element>
const Element* gather(const VkDescriptorUpdateTemplateEntry& entry, const std::byte* first,
                      Arena& arena) {
  const std::span<Element> elements = arena.make<Element>(entry.descriptorCount);
  for (size_t i = 0; i < elements.size(); ++i) {
    std::memcpy(&elements[i], first + i * entry.stride, elements.size_bytes() / elements.size());
  }
  return elements.data();
}

SetLayoutObject describe_set_layout(const Device&, const VkDescriptorSetLayoutCreateInfo& info) {
  SetLayoutObject layout;
  for (const auto& given : std::span(info.pBindings, info.bindingCount)) {
    SetLayoutObject::Binding& binding = layout.bindings[given.binding];
    binding = {given.descriptorType, given.descriptorCount};
    const bool has_sampler = binding.type == VK_DESCRIPTOR_TYPE_SAMPLER ||
                             binding.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (has_sampler && given.pImmutableSamplers != nullptr) {
      binding.immutable_samplers.assign(given.pImmutableSamplers,
                                        given.pImmutableSamplers + binding.count);
    }
  }
  for (auto& [number, binding] : layout.bindings) {
    binding.first_dynamic_offset = layout.dynamic_offsets;
    if (has_dynamic_offset(binding.type)) layout.dynamic_offsets += binding.count;
  }
  return layout;
}

SetPoolObject describe_set_pool(const Device&, const VkDescriptorPoolCreateInfo&) { return {}; }

UpdateTemplateObject describe_template(const Device&,
                                       const VkDescriptorUpdateTemplateCreateInfo& info) {
  return {{info.pDescriptorUpdateEntries,
           info.pDescriptorUpdateEntries + info.descriptorUpdateEntryCount},
          info.pipelineBindPoint};
}

VkResult allocate_sets(VkDevice handle, const VkDescriptorSetAllocateInfo* info,
                       VkDescriptorSet* sets) {
  Device& device = device_of(handle);
  const VkResult result = device.next.vkAllocateDescriptorSets(handle, info, sets);
  if (result != VK_SUCCESS) return result;
  const std::lock_guard lock(state_mutex());
  const auto pool = device.set_pools.find(info->descriptorPool);
  for (uint32_t i = 0; i < info->descriptorSetCount; ++i) {
    auto layout = device.set_layouts.find(info->pSetLayouts[i]);
    if (!pool || !layout) continue;
    device.sets.add(sets[i], {std::move(layout)});
    pool->sets.insert(sets[i]);
  }
  return result;
}

VkResult free_sets(VkDevice handle, VkDescriptorPool pool_handle, uint32_t count,
                   const VkDescriptorSet* sets) {
  Device& device = device_of(handle);
  {
    const std::lock_guard lock(state_mutex());
    const auto pool = device.set_pools.find(pool_handle);
    for (VkDescriptorSet set : std::span(sets, count)) {
      device.sets.erase(set);
      if (pool) pool->sets.erase(set);
    }
  }
  return device.next.vkFreeDescriptorSets(handle, pool_handle, count, sets);
}

void forget_sets(Device& device, VkDescriptorPool pool_handle) {
  const std::lock_guard lock(state_mutex());
  if (const auto pool = device.set_pools.find(pool_handle)) {
    for (VkDescriptorSet set : pool->sets) device.sets.erase(set);
    pool->sets.clear();
  }
}

VkResult reset_set_pool(VkDevice handle, VkDescriptorPool pool, VkDescriptorPoolResetFlags flags) {
  Device& device = device_of(handle);
  forget_sets(device, pool);
  return device.next.vkResetDescriptorPool(handle, pool, flags);
}

void destroy_set_pool(VkDevice handle, VkDescriptorPool pool,
                      const VkAllocationCallbacks* allocator) {
  forget_sets(device_of(handle), pool);
  destroy_object<&DeviceFunctions::vkDestroyDescriptorPool, &Device::set_pools>(handle, pool,
                                                                                allocator);
}

void update_sets(VkDevice handle, uint32_t write_count, const VkWriteDescriptorSet* writes,
                 uint32_t copy_count, const VkCopyDescriptorSet* copies) {
  Device& device = device_of(handle);
  device.next.vkUpdateDescriptorSets(handle, write_count, writes, copy_count, copies);
  const std::lock_guard lock(state_mutex());
  for (const auto& write : std::span(writes, write_count)) {
    if (const auto set = device.sets.find(write.dstSet)) apply_write(*set, write);
  }
  for (const auto& copy : std::span(copies, copy_count)) apply_copy(device, copy);
}

void update_set_with_template(VkDevice handle, VkDescriptorSet set_handle,
                              VkDescriptorUpdateTemplate update_handle, const void* data) {
  Device& device = device_of(handle);
  device.next.vkUpdateDescriptorSetWithTemplate(handle, set_handle, update_handle, data);
  const std::lock_guard lock(state_mutex());
  const auto set = device.sets.find(set_handle);
  const auto update = device.update_templates.find(update_handle);
  if (!set || !update) return;
  Arena arena;
  for (const auto& write : template_writes(*update, data, arena)) apply_write(*set, write);
}

}  // namespace

DescriptorKind descriptor_kind(VkDescriptorType type) {
  switch (type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER:
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
    case VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT:
      return DescriptorKind::kImage;
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC:
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC:
      return DescriptorKind::kBuffer;
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
      return DescriptorKind::kTexelBuffer;
    case VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK:
      return DescriptorKind::kInlineBlock;
    default:
      return DescriptorKind::kOther;
  }
}

bool has_dynamic_offset(VkDescriptorType type) {
  return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC ||
         type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
}

void apply_write(SetObject& set, const VkWriteDescriptorSet& write) {
  const auto* block = find_in_chain<VkWriteDescriptorSetInlineUniformBlock>(
      write.pNext, VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK);
  SetCursor cursor(set, write.dstBinding, write.dstArrayElement);
  for (uint32_t i = 0; i < write.descriptorCount && cursor.settle(); ++i) {
    switch (descriptor_kind(write.descriptorType)) {
      case DescriptorKind::kImage:
        cursor.next_slot() = {.image_view = write.pImageInfo[i].imageView,
                              .sampler = write.pImageInfo[i].sampler};
        break;
      case DescriptorKind::kBuffer:
        cursor.next_slot() = {.buffer = write.pBufferInfo[i]};
        break;
      case DescriptorKind::kTexelBuffer:
        cursor.next_slot() = {.buffer_view = write.pTexelBufferView[i]};
        break;
      case DescriptorKind::kInlineBlock:
        cursor.next_byte() = static_cast<const std::byte*>(block->pData)[i];
        break;
      case DescriptorKind::kOther:
        return;
    }
  }
}

std::span<VkWriteDescriptorSet> template_writes(const UpdateTemplateObject& update,
                                                const void* data, Arena& arena) {
  const auto writes = arena.make<VkWriteDescriptorSet>(update.entries.size());
  for (size_t i = 0; i < writes.size(); ++i) {
    const VkDescriptorUpdateTemplateEntry& entry = update.entries[i];
    const std::byte* first = static_cast<const std::byte*>(data) + entry.offset;
    VkWriteDescriptorSet& write = writes[i];
    write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
             .dstBinding = entry.dstBinding,
             .dstArrayElement = entry.dstArrayElement,
             .descriptorCount = entry.descriptorCount,
             .descriptorType = entry.descriptorType};
    switch (descriptor_kind(entry.descriptorType)) {
      case DescriptorKind::kImage:
        write.pImageInfo = gather<VkDescriptorImageInfo>(entry, first, arena);
        break;
      case DescriptorKind::kBuffer:
        write.pBufferInfo = gather<VkDescriptorBufferInfo>(entry, first, arena);
        break;
      case DescriptorKind::kTexelBuffer:
        write.pTexelBufferView = gather<VkBufferView>(entry, first, arena);
        break;
      case DescriptorKind::kInlineBlock: {
        const VkWriteDescriptorSetInlineUniformBlock block{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, nullptr,
            entry.descriptorCount, first};
        write.pNext = arena.copy(&block);
        break;
      }
      case DescriptorKind::kOther: {
        const VkWriteDescriptorSetAccelerationStructureKHR structures{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr,
            entry.descriptorCount, gather<VkAccelerationStructureKHR>(entry, first, arena)};
        write.pNext = arena.copy(&structures);
      }
    }
  }
  return writes;
}

void add_descriptor_hooks(HookTable& hooks) {
  TILECAST_HOOK_CREATE(hooks, vkCreateDescriptorSetLayout, set_layouts, describe_set_layout);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyDescriptorSetLayout, set_layouts);
  TILECAST_HOOK_CREATE(hooks, vkCreateDescriptorPool, set_pools, describe_set_pool);
  TILECAST_HOOK(hooks, vkResetDescriptorPool, reset_set_pool);
  TILECAST_HOOK(hooks, vkDestroyDescriptorPool, destroy_set_pool);
  TILECAST_HOOK(hooks, vkAllocateDescriptorSets, allocate_sets);
  TILECAST_HOOK(hooks, vkFreeDescriptorSets, free_sets);
  TILECAST_HOOK(hooks, vkUpdateDescriptorSets, update_sets);
  TILECAST_HOOK_CREATE(hooks, vkCreateDescriptorUpdateTemplate, update_templates,
                       describe_template);
  TILECAST_HOOK_DESTROY(hooks, vkDestroyDescriptorUpdateTemplate, update_templates);
  TILECAST_HOOK(hooks, vkUpdateDescriptorSetWithTemplate, update_set_with_template);
}

}  // namespace tilecast::layer
