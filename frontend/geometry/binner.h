// Collects a job's triangles and sorts them into bins.
#pragma once

#include <vector>

#include "frontend/geometry/screen_triangle.h"

namespace tilecast::frontend {

class Binner {
 public:
  void add(const ScreenTriangle& triangle, const PixelRect& box, uint32_t layer) {
    triangles_.push_back(triangle);
    const auto bin = [](int32_t px) { return static_cast<uint8_t>(px >> kBinSideBits); };
    reaches_.push_back({bin(box.left), bin(box.top), bin(box.right), bin(box.bottom), layer});
  }

  // Leaves the binner empty, with its memory kept for the next job.
  BinnedTriangles take();

 private:
  static_assert(kMaxSidePx >> kBinSideBits <= 256);

  struct Reach {
    uint8_t left;
    uint8_t top;
    uint8_t right;
    uint8_t bottom;
    uint32_t layer;
  };

  void sort_layer(uint32_t layer, const PixelRect& bins, BinnedTriangles& binned);

  std::vector<ScreenTriangle> triangles_;
  std::vector<Reach> reaches_;
  std::vector<uint32_t> cursors_;
};

}  // namespace tilecast::frontend
