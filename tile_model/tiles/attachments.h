// What a pass's attachments take in tile memory, and how its subpasses share them.
#pragma once

#include "frontend/workload/workload.h"
#include "gpu/gpu.h"

namespace tilecast {

// For one pixel with all its samples.
struct PixelBytes {
  double colour = 0;
  double depth_stencil = 0;
};

uint32_t hardware_samples(uint32_t samples, const TileHandling& tiles);

// In memory, for one sample. A 24-bit depth shares its word with the stencil.
double plane_bytes(VkFormat format, bool depth_or_colour, bool stencil);

bool renders_to(const Subpass& subpass, uint32_t attachment);
bool reads_as_input(const Subpass& subpass, uint32_t attachment);
bool resolves_to(const Subpass& subpass, uint32_t attachment);

// Whether all subpasses run in one visit to each tile.
bool subpasses_merge(const PassWork& pass, const TileHandling& tiles);

// Of all subpasses together if they merge, or else of the largest.
PixelBytes tile_memory_bytes(const PassWork& pass, bool merged, const TileHandling& tiles);

}  // namespace tilecast
