// Coverage, depth and stencil for the triangles of one bin, exactly.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "frontend/geometry/screen_triangle.h"
#include "frontend/shading/block_mask.h"

namespace tilecast::frontend {

inline constexpr int32_t kBinSideBlocks = kBinSidePx / kBlockSidePx;
inline constexpr uint32_t kBinBlocks = kBinSideBlocks * kBinSideBlocks;
inline constexpr uint32_t kBinPixels = kBinBlocks * kBlockPixels;

// One bin of one layer of a depth and stencil image, ordered by sample, block, row and column.
struct DepthBin {
  uint32_t samples = 1;
  // The largest value of a normalised format, whose depth is kept as whole numbers; zero for
  // floats.
  float depth_steps = 0;
  std::vector<float> depth;  // never negative; empty until a draw tests it, like the stencil
  std::vector<int32_t> stencil;

  // For rejecting whole blocks: the largest of `away` times each block's depths.
  float away = 1;  // -1 while greater depth is nearer
  std::array<float, kBinBlocks> farthest{};
  BlockMask changed_blocks = kWholeBlock;  // since `farthest` was found
};

// One triangle in one block.
struct BlockHit {
  BlockMask covered;
  BlockMask passed;  // pixels with a sample that passes the depth and stencil tests
  BlockMask solid;   // pixels whose samples all pass and survive the shader
  uint16_t primitive;
  uint8_t block;
  bool front_facing;
  uint16_t samples_covered;
  uint16_t samples_passed;
};

// Grows without initialising, since hits are written at a high rate.
class HitLog {
 public:
  std::span<const BlockHit> hits() const { return {storage_.data(), size_}; }
  size_t size() const { return size_; }
  void truncate(size_t size) { size_ = size; }

  // The new hits are the caller's to fill.
  BlockHit* append(size_t count) {
    size_ += count;
    if (storage_.size() < size_) storage_.resize(2 * size_);
    return storage_.data() + size_ - count;
  }

 private:
  std::vector<BlockHit> storage_;
  size_t size_ = 0;
};

// What the fragment shader decided for each hit of a probe.
struct ShaderVerdicts {
  std::vector<BlockMask> alive;  // for each hit, each sample
  std::vector<float> depth;      // for each of those, each pixel; empty unless the shader writes it
};

struct BinDraw {
  const PreparedDraw& draw;
  std::span<const ScreenTriangle> triangles;
  std::span<const uint32_t> order;  // of the triangles to draw
  int32_t left_px = 0;              // of the bin
  int32_t top_px = 0;
  DepthBin* depth = nullptr;  // null if the subpass has none
};

// Tests, updates and logs each block that a triangle covers.
void rasterise(const BinDraw& bin, HitLog& log);

// A draw whose shader has a say takes two steps. The probe changes nothing, and logs as `passed`
// the pixels that must be shaded. The second step logs the same blocks, with the shader's verdicts.
void probe(const BinDraw& bin, HitLog& log);
void rasterise_shaded(const BinDraw& bin, const ShaderVerdicts& verdicts, HitLog& log);

}  // namespace tilecast::frontend
