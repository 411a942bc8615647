// Which kinds of work a barrier's pipeline stages name.
#pragma once

#include <vulkan/vulkan_core.h>

#include <bitset>

#include "tile_model/estimate.h"

namespace tilecast {

using QueueSet = std::bitset<kQueueCount>;

QueueSet source_queues(VkPipelineStageFlags2 stages);
QueueSet destination_queues(VkPipelineStageFlags2 stages);

}  // namespace tilecast
