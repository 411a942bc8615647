// Rasterises a draw whose fragment shader discards, or writes depth or coverage.
#pragma once

#include <vector>

#include "frontend/raster/bin_rasteriser.h"
#include "frontend/shading/fragment_stage.h"

namespace tilecast::frontend {

// The passing pixels of a hit in the bin at that corner.
inline BlockFragments fragments_of(const BlockHit& hit, int32_t left_px, int32_t top_px) {
  return {hit.passed, hit.primitive, hit.front_facing,
          static_cast<uint16_t>(left_px + hit.block % kBinSideBlocks * kBlockSidePx),
          static_cast<uint16_t>(top_px + hit.block / kBinSideBlocks * kBlockSidePx)};
}

// One for each thread.
class ShaderCoverage {
 public:
  void rasterise(const Job& job, const BinDraw& bin, HitLog& log);

 private:
  // The samples of a pixel that one run of the shader speaks for.
  struct SampleRange {
    uint32_t begin = 0;
    uint32_t end = 0;
    uint32_t of = 0;
  };

  void judge(const Job& job, const BinDraw& bin, std::span<const BlockHit> hits);
  void record(const ShadedBatch& batch, const CoverageOutputs& outputs, SampleRange judged);

  FragmentStage stage_;
  std::vector<BlockFragments> fragments_;
  std::vector<uint32_t> hit_of_fragments_;
  ShaderVerdicts verdicts_;
};

}  // namespace tilecast::frontend
