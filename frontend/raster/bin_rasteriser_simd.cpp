#include "base/simd.h"
#include "frontend/raster/bin_rasteriser.h"
#include "frontend/raster/triangle_equations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frontend/raster/bin_rasteriser_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "frontend/raster/block_tests_inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {

// The common cases are compiled apart, with one sample and no say for the shader.
enum class Tests : uint8_t { kNone, kDepthAlone, kAny };

struct SampleMasks {
  BlockMask covered = 0;
  BlockMask passed = 0;
};

template <Tests kTests>
class TriangleWalker {
 public:
  TriangleWalker(const BinDraw& bin, const FragmentTests& tests, const ShaderVerdicts* verdicts)
      : tests_(tests),
        raster_(bin.draw.state.raster),
        pattern_(sample_pattern(raster_.samples)),
        verdicts_(verdicts),
        left_px_(bin.left_px),
        top_px_(bin.top_px),
        bounds_(intersect({bin.draw.bounds.left - left_px_, bin.draw.bounds.top - top_px_,
                           bin.draw.bounds.right - left_px_, bin.draw.bounds.bottom - top_px_},
                          {0, 0, kBinSidePx - 1, kBinSidePx - 1})),
        biased_(raster_.depth_bias_constant != 0 || raster_.depth_bias_slope != 0),
        stored_samples_(bin.depth == nullptr ? 1 : bin.depth->samples) {}

  HWY_INLINE BlockHit* walk(const ScreenTriangle& triangle, BlockHit* hit) {
    const PixelRect box = set_up(triangle);
    for (int32_t top = box.top & -kBlockSidePx; top <= box.bottom; top += kBlockSidePx) {
      for (int32_t left = box.left & -kBlockSidePx; left <= box.right; left += kBlockSidePx) {
        const PixelRect part = intersect(box, {left, top, left + 7, top + 7});
        hit->primitive = triangle.primitive;
        hit->block = static_cast<uint8_t>(top + left / kBlockSidePx);
        hit->front_facing = triangle.front_facing;
        if constexpr (kTests == Tests::kAny) {
          visit_samples(part, *hit);
        } else {
          const SampleMasks masks = visit(part, 0, kWholeBlock, *hit);
          hit->covered = masks.covered;
          hit->passed = hit->solid = masks.passed;
          hit->samples_covered = static_cast<uint16_t>(std::popcount(masks.covered));
          hit->samples_passed = static_cast<uint16_t>(std::popcount(masks.passed));
        }
        hit += hit->covered != 0 ? 1 : 0;
      }
    }
    return hit;
  }

 private:
  HWY_INLINE PixelRect set_up(const ScreenTriangle& triangle) {
    std::array<SubpixelPoint, 3> corners;
    for (size_t i = 0; i < 3; ++i) {
      const SubpixelPoint snapped = snap(triangle.corners[i]);
      corners[i] = {snapped.x - (left_px_ << kSubpixelBits),
                    snapped.y - (top_px_ << kSubpixelBits)};
    }
    edges_ = {edge_between(corners[0], corners[1]), edge_between(corners[1], corners[2]),
              edge_between(corners[2], corners[0])};
    choose_sample(pattern_.positions[0]);
    if constexpr (kTests != Tests::kNone) {
      plane_ = depth_plane(triangle);
      if (biased_) plane_.at_origin += depth_bias(raster_, triangle, plane_, tests_.depth_steps());
    }
    return intersect(sampled_box(corners[0], corners[1], corners[2], pattern_), bounds_);
  }

  HWY_INLINE void choose_sample(SubpixelPoint position) {
    for (size_t i = 0; i < 3; ++i) constants_[i] = edges_[i].constant(position);
    sample_x_px_ = static_cast<float>(left_px_) + static_cast<float>(position.x) / kSubpixelsPerPx;
    sample_y_px_ = static_cast<float>(top_px_) + static_cast<float>(position.y) / kSubpixelsPerPx;
  }

  void visit_samples(const PixelRect& part, BlockHit& hit) {
    const size_t samples = pattern_.positions.size();
    hit.covered = hit.passed = 0;
    hit.solid = kWholeBlock;
    hit.samples_covered = hit.samples_passed = 0;
    // A block with no coverage has no verdict, and needs none.
    const bool judged = verdicts_ != nullptr && verdict_ * samples < verdicts_->alive.size();
    shader_depth_ =
        judged && !verdicts_->depth.empty() ? &verdicts_->depth[verdict_ * kBlockPixels] : nullptr;
    for (size_t sample = 0; sample < samples; ++sample) {
      BlockMask alive = judged ? verdicts_->alive[verdict_ * samples + sample] : kWholeBlock;
      if ((raster_.sample_mask >> sample & 1) == 0) alive = 0;
      if (samples > 1) choose_sample(pattern_.positions[sample]);
      const SampleMasks masks = visit(part, sample < stored_samples_ ? sample : 0, alive, hit);
      hit.covered |= masks.covered;
      hit.passed |= masks.passed;
      hit.solid &= masks.passed & alive;
      hit.samples_covered += std::popcount(masks.covered);
      hit.samples_passed += std::popcount(masks.passed & alive);
    }
    if (hit.covered != 0) ++verdict_;
  }

  // One sample of the pixels of `part`, which lies in one block.
  HWY_INLINE SampleMasks visit(const PixelRect& part, size_t sample, BlockMask alive,
                               const BlockHit& hit) const {
    if (part.bottom - part.top > 3) {
      int32_t most = 0;
      int32_t least = 0;
      for (size_t i = 0; i < 3; ++i) {
        const int32_t corner =
            constants_[i] + edges_[i].per_x * part.left + edges_[i].per_y * part.top;
        const int32_t across = edges_[i].per_x * (part.right - part.left);
        const int32_t down = edges_[i].per_y * (part.bottom - part.top);
        most |= corner + std::max(across, 0) + std::max(down, 0);
        least |= corner + std::min(across, 0) + std::min(down, 0);
      }
      if (most < 0) return {};
      if (least >= 0 && part.width() == kBlockSidePx && part.height() == kBlockSidePx) {
        if (kTests == Tests::kNone) return {kWholeBlock, kWholeBlock};
        return visit_rows<true>(part, sample, alive, hit);
      }
    }
    return visit_rows<false>(part, sample, alive, hit);
  }

  template <bool kWhole>
  HWY_INLINE SampleMasks visit_rows(const PixelRect& part, size_t sample, BlockMask alive,
                                    const BlockHit& hit) const {
    const Floats f;
    const Ints i;
    const size_t block_start = sample * kBinPixels + hit.block * size_t{kBlockPixels};
    const int32_t rows = kWhole ? kBlockSidePx : part.height();
    SampleMasks masks{kWhole ? kWholeBlock : 0};
    for (int32_t column = 0; column < kBlockSidePx; column += kVectorLanes) {
      const IntLanes x = hn::Iota(i, 0) + hn::Set(i, (part.left & -kBlockSidePx) + column);
      const IntLanes beside = (x - hn::Set(i, part.left)) | (hn::Set(i, part.right) - x);
      const auto edge_at_top = [&](size_t k) HWY_ATTR {
        return x * hn::Set(i, edges_[k].per_x) +
               hn::Set(i, constants_[k] + edges_[k].per_y * part.top);
      };
      IntLanes first = edge_at_top(0);
      IntLanes second = edge_at_top(1);
      IntLanes third = edge_at_top(2);
      const FloatLanes across = (hn::ConvertTo(f, x) + hn::Set(f, sample_x_px_ - plane_.x_px)) *
                                    hn::Set(f, plane_.per_x) +
                                hn::Set(f, plane_.at_origin);
      FloatLanes y = hn::Set(f, static_cast<float>(part.top) + sample_y_px_);
      uint32_t pixel = (kWhole ? 0 : part.top % kBlockSidePx * kBlockSidePx) + column;
      for (int32_t row = 0; row < rows; ++row, pixel += kBlockSidePx) {
        LaneFlags covered = hn::FirstN(f, kVectorLanes);
        if constexpr (!kWhole) {
          covered = hn::RebindMask(f, (first | second | third | beside) > hn::Set(i, -1));
          first += hn::Set(i, edges_[0].per_y);
          second += hn::Set(i, edges_[1].per_y);
          third += hn::Set(i, edges_[2].per_y);
          masks.covered |= to_bits(covered) << pixel;
        }
        if constexpr (kTests != Tests::kNone) {
          constexpr bool kPlain = kTests == Tests::kDepthAlone;
          FloatLanes depth = across + (y - hn::Set(f, plane_.y_px)) * hn::Set(f, plane_.per_y);
          y += hn::Set(f, 1.0F);
          if (!kPlain && shader_depth_ != nullptr) depth = hn::LoadU(f, shader_depth_ + pixel);
          masks.passed |= to_bits(tests_.template run<kPlain>(
                              depth, covered, kPlain ? covered : to_flags(alive >> pixel),
                              block_start + pixel, hit.front_facing))
                          << pixel;
        }
      }
    }
    if constexpr (kTests == Tests::kNone) masks.passed = masks.covered;
    return masks;
  }

  const FragmentTests tests_;
  const RasterState& raster_;
  const SamplePattern pattern_;
  const ShaderVerdicts* const verdicts_;
  const int32_t left_px_;
  const int32_t top_px_;
  const PixelRect bounds_;  // like all integer pixels here, from the bin's corner
  const bool biased_;
  const uint32_t stored_samples_;

  std::array<Edge, 3> edges_;
  std::array<int32_t, 3> constants_{};
  DepthPlane plane_;
  float sample_x_px_ = 0;  // of the bin's first pixel, on the screen
  float sample_y_px_ = 0;
  size_t verdict_ = 0;
  const float* shader_depth_ = nullptr;
};

template <Tests kTests>
void walk_all(const BinDraw& bin, const FragmentTests& tests, const ShaderVerdicts* verdicts,
              HitLog& log) {
  TriangleWalker<kTests> walker(bin, tests, verdicts);
  for (const uint32_t triangle : bin.order) {
    log.end_at(walker.walk(bin.triangles[triangle], log.make_room()));
  }
}

void rasterise_bin(const BinDraw& bin, const ShaderVerdicts* verdicts, bool probing, HitLog& log) {
  const DrawState& state = bin.draw.state;
  FragmentTests tests(state, bin.depth, probing);
  // A probe may drop only the pixels that are sure to fail later too, and then to change nothing.
  const bool failure_is_final = tests.is_depth_alone() &&
                                state.depth_stencil.depth_compare != VK_COMPARE_OP_NOT_EQUAL &&
                                bin.draw.linkage->coverage_outputs.depth == kNone;
  const FragmentTests chosen =
      probing && !failure_is_final ? FragmentTests(state, nullptr, probing) : tests;
  const bool plain =
      verdicts == nullptr && state.raster.samples <= 1 && (state.raster.sample_mask & 1) != 0;
  if (plain && chosen.is_idle()) return walk_all<Tests::kNone>(bin, chosen, verdicts, log);
  if (plain && chosen.is_depth_alone()) {
    return walk_all<Tests::kDepthAlone>(bin, chosen, verdicts, log);
  }
  walk_all<Tests::kAny>(bin, chosen, verdicts, log);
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
