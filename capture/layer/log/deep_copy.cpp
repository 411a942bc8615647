#include "capture/layer/log/deep_copy.h"

#include <algorithm>
#include <cstring>

#include "capture/layer/objects/descriptors.h"

namespace tilecast::layer {
namespace {

template <typename T>
void own_array(CommandLog& log, const T*& array, size_t count) {
  array = copy_array(log, array, count);
}

void own_text(CommandLog& log, const char*& text) {
  if (text == nullptr) text = "";
  own_array(log, text, std::strlen(text) + 1);
}

// The structures that extend a command of an offered extension and hold pointers.
void own_link(CommandLog& log, VkBaseInStructure* link) {
  switch (link->sType) {
    case VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO: {
      auto& info = *reinterpret_cast<VkRenderPassAttachmentBeginInfo*>(link);
      return own_array(log, info.pAttachments, info.attachmentCount);
    }
    case VK_STRUCTURE_TYPE_DEVICE_GROUP_RENDER_PASS_BEGIN_INFO: {
      auto& info = *reinterpret_cast<VkDeviceGroupRenderPassBeginInfo*>(link);
      return own_array(log, info.pDeviceRenderAreas, info.deviceRenderAreaCount);
    }
    case VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK: {
      auto& block = *reinterpret_cast<VkWriteDescriptorSetInlineUniformBlock*>(link);
      return own_array(log, block.pData, block.dataSize);
    }
    case VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR: {
      auto& write = *reinterpret_cast<VkWriteDescriptorSetAccelerationStructureKHR*>(link);
      return own_array(log, write.pAccelerationStructures, write.accelerationStructureCount);
    }
    default:
      return;
  }
}

}  // namespace

void own_chain(CommandLog& log, const void*& chain) {
  const auto* link = static_cast<const VkBaseInStructure*>(chain);
  while (link != nullptr && structure_bytes(link->sType) == 0) link = link->pNext;
  chain = nullptr;
  if (link == nullptr) return;
  auto* copy =
      static_cast<VkBaseInStructure*>(log.arena.copy_bytes(link, structure_bytes(link->sType)));
  own_link(log, copy);
  const void* rest = copy->pNext;
  own_chain(log, rest);
  copy->pNext = static_cast<const VkBaseInStructure*>(rest);
  chain = copy;
}

void own(CommandLog& log, VkPipelineLayout& layout) {
  if (log.layouts.contains(layout)) return;
  const std::lock_guard lock(state_mutex());
  log.layouts[layout] = log.device->pipeline_layouts.find(layout);
}

void own(CommandLog&, VkSubpassContents& contents) { contents = VK_SUBPASS_CONTENTS_INLINE; }

void own(CommandLog& log, VkSubpassBeginInfo& info) {
  own_chain(log, info.pNext);
  own(log, info.contents);
}

void own(CommandLog& log, VkRenderPassBeginInfo& info) {
  own_chain(log, info.pNext);
  const std::lock_guard lock(state_mutex());
  const auto pass = log.device->render_passes.find(info.renderPass);
  if (!pass) return;
  // The clear values may dangle if nothing is cleared.
  const bool clears = std::ranges::any_of(pass->targets, [](const auto& target) {
    return target.description.load == VK_ATTACHMENT_LOAD_OP_CLEAR ||
           target.description.stencil_load == VK_ATTACHMENT_LOAD_OP_CLEAR;
  });
  if (!clears) info.clearValueCount = 0;
  own_array(log, info.pClearValues, info.clearValueCount);
  if (pass->storing_inputs != VK_NULL_HANDLE) info.renderPass = pass->storing_inputs;
}

void own(CommandLog& log, VkRenderingInfo& info) {
  own_chain(log, info.pNext);
  info.flags &= ~VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT;
  own_array(log, info.pColorAttachments, info.colorAttachmentCount);
  own_array(log, info.pDepthAttachment, 1);
  own_array(log, info.pStencilAttachment, 1);
}

void own(CommandLog& log, VkDependencyInfo& info) {
  own_chain(log, info.pNext);
  own_array(log, info.pMemoryBarriers, info.memoryBarrierCount);
  own_array(log, info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount);
  own_array(log, info.pImageMemoryBarriers, info.imageMemoryBarrierCount);
}

void own(CommandLog& log, VkWriteDescriptorSet& write) {
  own_chain(log, write.pNext);
  const auto count_if = [&](DescriptorKind kind) {
    return descriptor_kind(write.descriptorType) == kind ? write.descriptorCount : 0;
  };
  own_array(log, write.pImageInfo, count_if(DescriptorKind::kImage));
  own_array(log, write.pBufferInfo, count_if(DescriptorKind::kBuffer));
  own_array(log, write.pTexelBufferView, count_if(DescriptorKind::kTexelBuffer));
}

void own(CommandLog& log, VkDebugUtilsLabelEXT& label) {
  own_chain(log, label.pNext);
  own_text(log, label.pLabelName);
  log.ends_frame |= label.pLabelName == kFrameEndLabel;
}

void own(CommandLog& log, VkDebugMarkerMarkerInfoEXT& marker) {
  own_chain(log, marker.pNext);
  own_text(log, marker.pMarkerName);
}

void own(CommandLog& log, VkAccelerationStructureBuildGeometryInfoKHR& info) {
  own_chain(log, info.pNext);
  const auto geometries = log.arena.make<VkAccelerationStructureGeometryKHR>(info.geometryCount);
  for (size_t i = 0; i < geometries.size(); ++i) {
    geometries[i] = info.pGeometries != nullptr ? info.pGeometries[i] : *info.ppGeometries[i];
  }
  info.pGeometries = geometries.data();
  info.ppGeometries = nullptr;
}

}  // namespace tilecast::layer
