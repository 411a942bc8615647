#include "capture/layer/dispatch/chain.h"

#include <vulkan/vk_layer.h>

namespace tilecast::layer {

void* Arena::copy_bytes(const void* source, size_t size_bytes) {
  if (source == nullptr || size_bytes == 0) return nullptr;
  return std::memcpy(memory_.allocate(size_bytes), source, size_bytes);
}

size_t structure_bytes(VkStructureType type) {
  switch (type) {
#include "structure_sizes.inc"
    case VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO:
      return sizeof(VkLayerDeviceCreateInfo);
    default:
      return 0;
  }
}

void* unshare_chain(const void*& chain, VkStructureType type, Arena& arena) {
  if (find_in_chain<VkBaseInStructure>(chain, type) == nullptr) return nullptr;
  VkBaseInStructure* previous = nullptr;
  for (const auto* link = static_cast<const VkBaseInStructure*>(chain);; link = link->pNext) {
    auto* copy =
        static_cast<VkBaseInStructure*>(arena.copy_bytes(link, structure_bytes(link->sType)));
    if (copy == nullptr) return nullptr;
    if (previous == nullptr) {
      chain = copy;
    } else {
      previous->pNext = copy;
    }
    if (copy->sType == type) return copy;
    previous = copy;
  }
}

}  // namespace tilecast::layer
