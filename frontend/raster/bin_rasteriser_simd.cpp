#include "base/simd.h"
#include "frontend/raster/bin_rasteriser.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frontend/raster/bin_rasteriser_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "frontend/raster/band_coverage_inl.h"
#include "frontend/raster/block_tests_inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {

// Takes a batch of triangles through one flat loop for each step: triangles, bands, then blocks.
// Nested loops would end on a mispredicted branch after every long chain of arithmetic.
// The usual case, one sample with at most a depth test, is compiled apart. Integer pixels count
// from the bin's corner.
template <bool kPlain>
class TriangleWalker {
 public:
  TriangleWalker(const BinDraw& bin, const FragmentTests& tests, const ShaderVerdicts* verdicts)
      : bin_(bin),
        tests_(tests),
        raster_(bin.draw.state.raster),
        pattern_(kPlain ? kCentreSample : sample_pattern(raster_.samples)),
        verdicts_(verdicts),
        span_finder_(intersect(moved(bin.draw.bounds, -bin.left_px, -bin.top_px),
                               {0, 0, kBinSidePx - 1, kBinSidePx - 1})),
        stored_samples_(bin.depth == nullptr ? 1 : bin.depth->samples) {
    for (size_t i = 0; i < samples(); ++i) {
      const SubpixelPoint position = pattern_.positions[i];
      first_samples_[i] = {
          static_cast<float>(bin.left_px) + static_cast<float>(position.x) / kSubpixelsPerPx,
          static_cast<float>(bin.top_px) + static_cast<float>(position.y) / kSubpixelsPerPx};
    }
  }

  HWY_INLINE void walk_all(HitLog& log) {
    const ScreenTriangle* triangles = bin_.triangles.data();
    BlockMask passed_blocks = 0;
    for (std::span rest = bin_.order; !rest.empty();) {
      const std::span chosen = rest.first(std::min<size_t>(rest.size(), kVectorLanes));
      rest = rest.subspan(chosen.size());
      for (size_t i = 0; i < chosen.size(); ++i) triangles_[i] = triangles + chosen[i];
      const CornerLanes corners = load_corners({triangles_.data(), chosen.size()});
      set_up_edges(corners, bin_, kPlain ? kCentreSample : pattern_, batch_);
      if (tests_.tests_depth()) set_up_planes(corners, raster_, tests_.depth_steps(), batch_.plane);
      for (size_t i = 0; i < std::min<size_t>(rest.size(), kVectorLanes); ++i) {
        __builtin_prefetch(triangles + rest[i]);
      }
      const size_t bands = list_bands(chosen.size());
      if (kPlain && tests_.hides_blocks()) {
        for (size_t band = 0; band < bands; ++band) hidden_[band] = hidden_blocks(bands_[band]);
      }
      const size_t blocks = cover_bands(bands);
      BlockHit* hits = log.append(blocks);
      for (size_t i = 0; i < blocks; ++i) {
        visit(blocks_[i], hits[i]);
        passed_blocks |= BlockMask{hits[i].passed != 0} << hits[i].block;
      }
    }
    if (tests_.writes_depth()) bin_.depth->changed_blocks |= passed_blocks;
  }

 private:
  static constexpr std::array<float, kBinSideBlocks> kBlockStartsPx = {0,  8,  16, 24,
                                                                       32, 40, 48, 56};
  static constexpr size_t kMostSamples = kPlain ? 1 : kMaxPatternSamples;
  static constexpr size_t kMostBands = kVectorLanes * kBinSideBlocks;

  struct Band {
    uint8_t lane;  // of its triangle in the batch
    uint8_t top;
  };

  HWY_INLINE size_t samples() const { return kPlain ? 1 : pattern_.positions.size(); }

  HWY_INLINE size_t list_bands(size_t triangles) {
    size_t count = 0;
    for (size_t lane = 0; lane < triangles; ++lane) {
      const int32_t top = batch_.top[lane] & -kBlockSidePx;
      HWY_UNROLL(8)
      for (int32_t i = 0; i < kBinSideBlocks; ++i) {
        bands_[count + i] = {static_cast<uint8_t>(lane),
                             static_cast<uint8_t>(top + i * kBlockSidePx)};
      }
      count += std::max((batch_.bottom[lane] - top + kBlockSidePx) / kBlockSidePx, 0);
    }
    return count;
  }

  // Lists the blocks that have coverage, and returns their count.
  HWY_INLINE size_t cover_bands(size_t bands) {
    std::array<BandSpans, kMostBands * kMostSamples> spans;
    for (size_t band = 0; band < bands; ++band) {
      for (size_t sample = 0; sample < samples(); ++sample) {
        span_finder_.find(batch_, bands_[band].lane, sample, bands_[band].top,
                          spans[band * samples() + sample]);
      }
    }
    const hn::Full128<uint16_t> numbers;
    size_t count = 0;
    for (size_t band = 0; band < bands; ++band) {
      std::array<uint8_t, 8> columns{};
      for (size_t i = band * samples(); i < (band + 1) * samples(); ++i) {
        columns[0] |= fill_blocks(spans[i], masks_[i]);
      }
      const auto first = hn::Set(numbers, static_cast<uint16_t>(band * kBinSideBlocks));
      count += hn::CompressBitsStore(hn::Iota(numbers, 0) + first, columns.data(), numbers,
                                     &blocks_[count]);
    }
    return count;
  }

  // Depth in the top row of blocks. It rises or falls steadily across and down a block, also as
  // rounded, so a block's nearest depth is at a corner.
  HWY_INLINE FloatLanes top_row_depths(Band band, FloatLanes lefts_px, FloatLanes columns,
                                       size_t sample) const {
    const PlaneBatch& plane = batch_.plane;
    const ScreenPoint& first = first_samples_[sample];
    const FloatLanes x_px = lefts_px + floats(first.x_px) - floats(plane.x_px[band.lane]);
    const float y_px = kBlockStartsPx[band.top / kBlockSidePx] + first.y_px - plane.y_px[band.lane];
    return (columns + x_px) * floats(plane.per_x[band.lane]) +
           floats(plane.at_origin[band.lane] + y_px * plane.per_y[band.lane]);
  }

  // A bit for each block where the triangle lies wholly behind what is stored.
  HWY_INLINE uint32_t hidden_blocks(Band band) const {
    const auto nearest_side = [&](float slope) HWY_ATTR {
      return choose_by_sign(hn::BitCast(Ints(), floats(slope * tests_.away())),
                            floats(kBlockSidePx - 1), hn::Zero(Floats()));
    };
    const float per_y = batch_.plane.per_y[band.lane];
    uint32_t hidden = 0;
    HWY_UNROLL(2)
    for (int32_t column = 0; column < kBinSideBlocks; column += kVectorLanes) {
      const FloatLanes nearest = top_row_depths(band, hn::LoadU(Floats(), &kBlockStartsPx[column]),
                                                nearest_side(batch_.plane.per_x[band.lane]), 0) +
                                 floats(per_y) * nearest_side(per_y);
      hidden |= tests_.hidden_blocks(band.top + column, nearest) << column;
    }
    return hidden;
  }

  HWY_INLINE BlockMask test_depth(const TestedBlock& block, Band band, uint32_t column,
                                  size_t sample) const {
    if (!kPlain && verdicts_ != nullptr && !verdicts_->depth.empty()) {
      const float* depths = &verdicts_->depth[(verdict_ + sample) * kBlockPixels];
      return tests_.test_depth(
          block, [&](uint32_t pixel) HWY_ATTR { return hn::LoadU(Floats(), depths + pixel); });
    }
    std::array<FloatLanes, kBlockSidePx / kVectorLanes> top_row;
    for (uint32_t i = 0; i < top_row.size(); ++i) {
      top_row[i] = top_row_depths(band, floats(kBlockStartsPx[column]),
                                  hn::Iota(Floats(), i * kVectorLanes), sample);
    }
    const FloatLanes per_row = floats(batch_.plane.per_y[band.lane]);
    return tests_.test_depth(block, [&](uint32_t pixel) HWY_ATTR {
      const uint32_t row = pixel / kBlockSidePx;
      return top_row[pixel % kBlockSidePx / kVectorLanes] +
             per_row * floats(static_cast<float>(row));
    });
  }

  HWY_INLINE void visit(uint32_t number, BlockHit& logged) {
    const uint32_t band_number = number / kBinSideBlocks;
    const uint32_t column = number % kBinSideBlocks;
    const Band band = bands_[band_number];
    const auto block = static_cast<uint8_t>(band.top + column);
    const ScreenTriangle& triangle = *triangles_[band.lane];
    BlockHit hit{0, 0, kWholeBlock, triangle.primitive, block, triangle.front_facing, 0, 0};
    for (size_t sample = 0; sample < samples(); ++sample) {
      const BlockMask covered = masks_[band_number * samples() + sample][column];
      BlockMask alive =
          kPlain || verdicts_ == nullptr ? kWholeBlock : verdicts_->alive[verdict_ + sample];
      if (!kPlain && (raster_.sample_mask >> sample & 1) == 0) alive = 0;
      const size_t start =
          (sample < stored_samples_ ? sample * kBinPixels : 0) + block * size_t{kBlockPixels};
      const auto depth_test = [&](BlockMask pixels) HWY_ATTR __attribute__((always_inline)) {
        if (!tests_.tests_depth()) return pixels;
        if (kPlain ? (hidden_[band_number] >> column & 1) != 0 : pixels == 0) return BlockMask{0};
        return test_depth({start, pixels, alive}, band, column, sample);
      };
      const BlockMask passed =
          kPlain ? depth_test(covered)
                 : tests_.run({start, covered, alive}, hit.front_facing, depth_test);
      hit.covered |= covered;
      hit.passed |= passed;
      hit.solid &= passed & alive;
      hit.samples_covered += std::popcount(covered);
      hit.samples_passed += std::popcount(passed & alive);
    }
    if (!kPlain) verdict_ += samples();
    logged = hit;
  }

  const BinDraw bin_;
  const FragmentTests tests_;
  const RasterState& raster_;
  const SamplePattern pattern_;
  const ShaderVerdicts* const verdicts_;
  const SpanFinder span_finder_;
  const uint32_t stored_samples_;
  std::array<ScreenPoint, kMostSamples> first_samples_;  // of the bin, on the screen

  std::array<const ScreenTriangle*, kVectorLanes> triangles_;
  TriangleBatch batch_;
  std::array<Band, kMostBands> bands_;
  std::array<uint8_t, kMostBands> hidden_{};
  alignas(64) std::array<BandMasks, kMostBands * kMostSamples> masks_;
  std::array<uint16_t, kMostBands * kBinSideBlocks> blocks_;  // numbered along the bands
  size_t verdict_ = 0;                                        // of the next hit's first sample
};

template <bool kPlain>
HWY_NOINLINE void walk_all(const BinDraw& bin, const FragmentTests& tests,
                           const ShaderVerdicts* verdicts, HitLog& log) {
  TriangleWalker<kPlain>(bin, tests, verdicts).walk_all(log);
}

void rasterise_bin(const BinDraw& bin, const ShaderVerdicts* verdicts, bool probing, HitLog& log) {
  const DrawState& state = bin.draw.state;
  FragmentTests tests(state, bin.depth, probing);
  // A probe may drop only the pixels that are sure to fail later too, and then to change nothing.
  if (probing &&
      (tests.tests_stencil() || state.depth_stencil.depth_compare == VK_COMPARE_OP_NOT_EQUAL ||
       state.depth_stencil.depth_bounds_test ||
       bin.draw.linkage->coverage_outputs.depth != kNone)) {
    tests = FragmentTests(state, nullptr, probing);
  }
  if (verdicts == nullptr && state.raster.samples <= 1 && (state.raster.sample_mask & 1) != 0 &&
      !tests.tests_stencil() && !state.depth_stencil.depth_bounds_test) {
    walk_all<true>(bin, tests, verdicts, log);
  } else {
    walk_all<false>(bin, tests, verdicts, log);
  }
}

}  // namespace tilecast::frontend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast::frontend {

void rasterise(const BinDraw& bin, HitLog& log) {
  TILECAST_SIMD(rasterise_bin)(bin, nullptr, false, log);
}

void probe(const BinDraw& bin, HitLog& log) {
  TILECAST_SIMD(rasterise_bin)(bin, nullptr, true, log);
}

void rasterise_shaded(const BinDraw& bin, const ShaderVerdicts& verdicts, HitLog& log) {
  TILECAST_SIMD(rasterise_bin)(bin, &verdicts, false, log);
}

}  // namespace tilecast::frontend
#endif
