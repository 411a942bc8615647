// Depth and stencil through a frame. What a pass wrote is carried forward rather than taken from
// the capture, because an EQUAL test passes only against depth from the same rasteriser.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "frontend/raster/bin_rasteriser.h"

namespace tilecast::frontend {

// A clear, or a load of captured contents.
struct DepthEvent {
  uint32_t pass = 0;
  uint32_t before_draw = 0;
  uint32_t first_layer = 0;  // of the image
  uint32_t layers = 0;
  PixelRect area;
  VkImageAspectFlags aspects = 0;
  VkClearDepthStencilValue clear{};
  BlobId loaded = kNoBlob;  // of the one aspect
};

// One mip level of a depth or stencil image.
struct DepthSurface {
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t samples = 1;
  VkExtent3D extent{};
  std::vector<DepthEvent> depth_events;  // in the order of the frame
  std::vector<DepthEvent> stencil_events;
};

using DepthSurfaces = std::map<std::pair<ImageId, uint32_t>, DepthSurface>;

DepthSurfaces find_depth_surfaces(const Frame& frame);

// The surfaces within one bin, each brought up to date only when a draw needs it. One for each
// thread.
class BinSurfaces {
 public:
  void begin_bin(int32_t left_px, int32_t top_px);

  // Null if the draw has no depth or stencil to test. Valid until the next call.
  DepthBin* for_draw(const DepthSurfaces& surfaces, const PreparedDraw& draw, uint32_t layer);

 private:
  struct Live {
    const DepthSurface* surface = nullptr;
    uint32_t layer = 0;
    PixelRect area;  // of the bin, within the surface
    size_t next_depth_event = 0;
    size_t next_stencil_event = 0;
    DepthBin bin;
  };

  Live& find(const DepthSurface& surface, uint32_t layer);

  template <typename Value>
  static void catch_up(const PreparedDraw& draw, const Live& live,
                       std::span<const DepthEvent> events, size_t& next_event,
                       std::vector<Value>& values);

  int32_t left_px_ = 0;
  int32_t top_px_ = 0;
  std::vector<Live> live_;  // those past the count keep their memory for later bins
  size_t live_count_ = 0;
};

}  // namespace tilecast::frontend
