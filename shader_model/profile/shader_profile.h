// What sampled execution found out about one shader in one draw or dispatch. It names no GPU.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstdint>
#include <vector>

namespace tilecast::shader {

// A figure for each warp width: element i is for 2^i lanes, up to 128.
using ByWarpWidth = std::array<float, 8>;

// Bytes that miss a least-recently-used cache: element i is for a cache of 2^i KiB, up to 32 MiB.
// The last element is the compulsory traffic.
using MissCurve = std::array<float, 16>;

// The curve between its points.
float miss_bytes(const MissCurve& curve, double cache_bytes);

struct BlockProfile {
  float runs_per_thread = 0;
  ByWarpWidth runs_per_warp{};  // a warp runs a block if any of its lanes does
};

// One image instruction: a sample, gather, fetch, read or write.
struct TextureProfile {
  uint32_t instruction = 0;
  uint32_t image = 0;  // TextureView::id of the image that it used most
  VkFormat format = VK_FORMAT_UNDEFINED;
  bool volume = false;
  bool compare = false;
  // Means over the lanes that ran it.
  float linear_share = 0;          // filtered within a level
  float levels = 1;                // 2 where trilinear filtering blends two
  float anisotropic_probes = 1;    // taken along the footprint's long axis
  float level = 0;                 // the mip level chosen
  float texels_per_pixel = 1;      // area of the footprint in that level
  MissCurve miss_bytes_per_run{};  // as stored, without framebuffer compression
};

// One load, store or atomic on a buffer or on shared memory, with an address that is not uniform.
struct MemoryProfile {
  uint32_t instruction = 0;
  ByWarpWidth lines_per_warp{};           // distinct 64-byte lines in one run
  ByWarpWidth bank_conflicts_per_warp{};  // most distinct words in one of 32 banks
  ByWarpWidth same_address_per_warp{};    // most lanes on one address, which serialises atomics
  float distinct_addresses = 0;           // of an atomic over the whole launch, weighted by use
  MissCurve miss_bytes_per_run{};
};

// Instructions and blocks are those of the shader's Module. With no blocks, nothing was sampled.
struct ShaderProfile {
  std::vector<BlockProfile> blocks;
  std::vector<TextureProfile> textures;
  std::vector<MemoryProfile> memory;
};

}  // namespace tilecast::shader
