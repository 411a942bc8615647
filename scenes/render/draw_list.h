// The draws that one view needs, culled and sorted.
#pragma once

#include <vector>

#include "scenes/render/recording.h"

namespace tilecast::scenes {

struct Batch {
  uint32_t draw = 0;
  uint32_t first_instance = 0;
  uint32_t instance_count = 0;
};

struct DrawList {
  std::vector<Batch> batches;  // blended ones come last, from back to front
  std::vector<GpuInstance> instances;
  const device::Buffer* instance_buffer = nullptr;
  // With GPU culling, a VkDrawIndexedIndirectCommand for each batch.
  const device::Buffer* indirect_commands = nullptr;
};

// With GPU culling this records the camera's compute pass, so no render pass may be open.
DrawList make_draw_list(Recording& recording, const View& view);

}  // namespace tilecast::scenes
