// Works out what each draw leaves visible, by reading a bin's hits from the last to the first.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "frontend/raster/bin_rasteriser.h"
#include "frontend/workload/visibility.h"

namespace tilecast::frontend {

inline constexpr uint32_t kBinSideCells = kBinSidePx / kCellSidePx;
inline constexpr uint32_t kBinCells = kBinSideCells * kBinSideCells;

inline uint32_t cell_of_block(uint32_t block) {
  return (block >> 4) * kBinSideCells + (block >> 1 & 3);
}

template <typename Count>
struct QuadTally {
  Count primitives = 0;
  Count rasterised = 0;
  Count depth_passed = 0;
  Count coarse_visible = 0;
  Count visible = 0;
};

// FragmentCounts in whole numbers, whose sums do not depend on the order of threads.
struct DrawTally {
  uint64_t samples_passed = 0;
  uint64_t samples_rasterised = 0;
  uint64_t pixels_depth_passed = 0;
  uint64_t pixels_visible = 0;
  QuadTally<uint64_t> quads;
  std::array<uint64_t, OccluderDelays().size()> occluder_delays{};
  uint32_t first_occluder = kNone;
  uint32_t last_occluder = 0;

  void add(const DrawTally& other);
  FragmentCounts counts() const;
};

using CellTallies = std::array<QuadTally<uint32_t>, kBinCells>;

template <typename Count>
void add_quads(QuadTally<uint64_t>& sum, const QuadTally<Count>& part) {
  sum.primitives += part.primitives;
  sum.rasterised += part.rasterised;
  sum.depth_passed += part.depth_passed;
  sum.coarse_visible += part.coarse_visible;
  sum.visible += part.visible;
}

template <typename Count>
QuadCounts quad_counts(const QuadTally<Count>& tally) {
  return {static_cast<float>(tally.rasterised), static_cast<float>(tally.depth_passed),
          static_cast<float>(tally.coarse_visible), static_cast<float>(tally.visible)};
}

class OcclusionSweep {
 public:
  // Nothing hides what comes before the end of a subpass.
  void begin_subpass();

  // Takes the hits that came just before those already seen. Adds to all of `cells`, and to `tally`
  // except for its quads.
  void sweep(std::span<const BlockHit> hits, const PreparedDraw& draw, CellTallies& cells,
             DrawTally& tally);

 private:
  struct Occluder {
    uint32_t quads_to_end = 0;  // in its cell
    uint32_t draw = 0;
  };
  // For a row of a block's quads, as the compiler's portable vector type.
  using QuadRow = uint32_t __attribute__((vector_size(16)));

  // Some quads of one hit that are hidden.
  struct Hiding {
    uint32_t occluder;  // that of the first speaks for the others
    uint32_t quads;
    uint32_t quads_to_end;
  };

  template <bool kOccludes>
  void sweep_passing(std::span<const BlockHit* const> hits, uint32_t draw, CellTallies& cells,
                     DrawTally& tally);
  void blame(std::span<const Hiding> hidings, DrawTally& tally) const;

  std::array<BlockMask, kBinBlocks> hidden_{};
  std::array<uint32_t, kBinCells> quads_to_end_{};
  std::vector<Occluder> occluders_;  // those past the count keep their memory
  uint32_t occluder_count_ = 0;
  std::array<std::array<QuadRow, kBlockSidePx / 2>, kBinBlocks> soonest_occluders_{};
};

}  // namespace tilecast::frontend
