// What the program is told about a physical device: nothing that the layer cannot capture, and with
// `capture --as` the traits of a mobile GPU.
#pragma once

#include "capture/layer/dispatch/chain.h"
#include "capture/layer/dispatch/hook_table.h"
#include "capture/layer/objects/device.h"

namespace tilecast::layer {

void add_disguise_hooks(HookTable& hooks);

// Adds a lazily allocated type if a mobile GPU is presented and the driver has none.
void disguise_memory(const Disguise& disguise, VkPhysicalDeviceMemoryProperties& memory);

// Takes out the texture features that the driver lacks. Returns whether there were any.
bool drop_emulated_features(VkPhysicalDevice physical, VkDeviceCreateInfo& info, Arena& arena);

}  // namespace tilecast::layer
