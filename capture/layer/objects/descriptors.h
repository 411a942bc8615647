#pragma once

#include <span>

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/objects/objects.h"

namespace tilecast::layer {

// The member of VkWriteDescriptorSet that a type of descriptor uses.
enum class DescriptorKind : uint8_t { kImage, kBuffer, kTexelBuffer, kInlineBlock, kOther };

DescriptorKind descriptor_kind(VkDescriptorType type);
bool has_dynamic_offset(VkDescriptorType type);

// Ignores `write.dstSet`.
void apply_write(SetObject& set, const VkWriteDescriptorSet& write);

// The writes that an update with that template stands for. They may point into `data`.
std::span<VkWriteDescriptorSet> template_writes(const UpdateTemplateObject& update,
                                                const void* data, Arena& arena);

}  // namespace tilecast::layer
