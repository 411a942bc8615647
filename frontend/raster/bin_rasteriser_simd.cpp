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

// Three edge functions over a grid of 8x8 points.
struct EdgeGrid {
  std::array<int32_t, 3> at_first{};
  std::array<int32_t, 3> per_column{};
  std::array<int32_t, 3> per_row{};
};

// The points on the inner side of all three.
HWY_INLINE BlockMask inside(const EdgeGrid& grid) {
  constexpr uint32_t kRowVectors = kBlockSidePx / kVectorLanes;
  std::array<std::array<IntLanes, 3>, kRowVectors> values;
  HWY_UNROLL(6)
  for (uint32_t i = 0; i < 3 * kRowVectors; ++i) {
    values[i / 3][i % 3] =
        hn::Iota(Ints(), i / 3 * kVectorLanes) * hn::Set(Ints(), grid.per_column[i % 3]) +
        hn::Set(Ints(), grid.at_first[i % 3]);
  }
  return ~where_negative([&](uint32_t pixel) HWY_ATTR {
    auto& [first, second, third] = values[pixel % kBlockSidePx / kVectorLanes];
    const IntLanes any = first | second | third;
    first += hn::Set(Ints(), grid.per_row[0]);
    second += hn::Set(Ints(), grid.per_row[1]);
    third += hn::Set(Ints(), grid.per_row[2]);
    return any;
  });
}

HWY_INLINE PixelRect in_blocks(const PixelRect& rect) {
  return {rect.left >> 3, rect.top >> 3, rect.right >> 3, rect.bottom >> 3};
}

// The usual case, one sample and no say for the shader, is compiled apart. Integer pixels count
// from the bin's corner, and a bin's blocks make a mask as a block's pixels do.
template <bool kPlain>
class TriangleWalker {
 public:
  TriangleWalker(const BinDraw& bin, const FragmentTests& tests, const ShaderVerdicts* verdicts)
      : tests_(tests),
        raster_(bin.draw.state.raster),
        pattern_(kPlain ? kCentreSample : sample_pattern(raster_.samples)),
        verdicts_(verdicts),
        left_px_(bin.left_px),
        top_px_(bin.top_px),
        bounds_(intersect(moved(bin.draw.bounds, -left_px_, -top_px_),
                          {0, 0, kBinSidePx - 1, kBinSidePx - 1})),
        scissored_(bounds_.width() != kBinSidePx || bounds_.height() != kBinSidePx),
        biased_(raster_.depth_bias_constant != 0 || raster_.depth_bias_slope != 0),
        stored_samples_(bin.depth == nullptr ? 1 : bin.depth->samples) {}

  HWY_INLINE BlockHit* walk(const ScreenTriangle& triangle, BlockHit* hits) {
    const PixelRect blocks = in_blocks(set_up(triangle));
    BlockMask touched = rect_mask(blocks);
    BlockMask whole = 0;
    if (blocks.width() * blocks.height() > 4) {
      touched &= blocks_reaching_inside(1);
      whole = blocks_reaching_inside(-1);
    }
    for (; touched != 0; touched &= touched - 1) {
      const int block = std::countr_zero(touched);
      *hits = visit(triangle, block, (whole >> block & 1) != 0);
      hits += hits->covered != 0 ? 1 : 0;
    }
    return hits;
  }

 private:
  HWY_INLINE PixelRect set_up(const ScreenTriangle& triangle) {
    const auto corner = [&](size_t i) {
      const SubpixelPoint snapped = snap(triangle.corners[i]);
      return SubpixelPoint{snapped.x - (left_px_ << kSubpixelBits),
                           snapped.y - (top_px_ << kSubpixelBits)};
    };
    const SubpixelPoint a = corner(0);
    const SubpixelPoint b = corner(1);
    const SubpixelPoint c = corner(2);
    edges_ = {edge_between(a, b), edge_between(b, c), edge_between(c, a)};
    choose_sample(kPixelCentre);
    if (tests_.tests_depth()) {
      plane_ = depth_plane(triangle);
      if (biased_) plane_.at_origin += depth_bias(raster_, triangle, plane_, tests_.depth_steps());
    }
    return intersect(sampled_box(a, b, c, pattern_), bounds_);
  }

  HWY_INLINE void choose_sample(SubpixelPoint position) {
    constants_ = {edges_[0].constant(position), edges_[1].constant(position),
                  edges_[2].constant(position)};
    sample_x_px_ = static_cast<float>(left_px_) + static_cast<float>(position.x) / kSubpixelsPerPx;
    sample_y_px_ = static_cast<float>(top_px_) + static_cast<float>(position.y) / kSubpixelsPerPx;
  }

  // The blocks whose innermost (1) or outermost (-1) sample is inside each edge.
  HWY_INLINE BlockMask blocks_reaching_inside(int32_t direction) const {
    // In half pixels from the block's middle; other samples lie up to half a pixel off centre.
    const int32_t reach = pattern_.positions.size() == 1 ? kBlockSidePx - 1 : kBlockSidePx + 1;
    EdgeGrid grid;
    HWY_UNROLL(3)
    for (size_t i = 0; i < 3; ++i) {
      const Edge& edge = edges_[i];
      const int32_t spread = direction * reach * (std::abs(edge.per_x) + std::abs(edge.per_y));
      grid.at_first[i] =
          constants_[i] + ((kBlockSidePx - 1) * (edge.per_x + edge.per_y) + spread) / 2;
      grid.per_column[i] = edge.per_x * kBlockSidePx;
      grid.per_row[i] = edge.per_y * kBlockSidePx;
    }
    return inside(grid);
  }

  HWY_INLINE BlockMask cover(int32_t left, int32_t top) const {
    EdgeGrid grid;
    HWY_UNROLL(3)
    for (size_t i = 0; i < 3; ++i) {
      grid.at_first[i] = constants_[i] + edges_[i].per_x * left + edges_[i].per_y * top;
      grid.per_column[i] = edges_[i].per_x;
      grid.per_row[i] = edges_[i].per_y;
    }
    return inside(grid);
  }

  HWY_INLINE BlockMask test(const TestedBlock& block, int32_t left, int32_t top,
                            const float* shader_depth) const {
    const Floats f;
    if (shader_depth != nullptr) {
      return tests_.run(
          block, [&](uint32_t pixel) HWY_ATTR { return hn::LoadU(f, shader_depth + pixel); });
    }
    const float x_px = static_cast<float>(left) + sample_x_px_ - plane_.x_px;
    const float y_px = static_cast<float>(top) + sample_y_px_ - plane_.y_px;
    const float at_top = plane_.at_origin + y_px * plane_.per_y;
    std::array<FloatLanes, kBlockSidePx / kVectorLanes> first_row;
    for (uint32_t i = 0; i < first_row.size(); ++i) {
      first_row[i] = (hn::Iota(f, i * kVectorLanes) + hn::Set(f, x_px)) * hn::Set(f, plane_.per_x) +
                     hn::Set(f, at_top);
    }
    return tests_.run(block, [&](uint32_t pixel) HWY_ATTR {
      const uint32_t row = pixel / kBlockSidePx;
      return first_row[pixel % kBlockSidePx / kVectorLanes] +
             hn::Set(f, plane_.per_y) * hn::Set(f, static_cast<float>(row));
    });
  }

  HWY_INLINE BlockHit visit(const ScreenTriangle& triangle, int block, bool whole) {
    const int32_t left = block % kBinSideBlocks * kBlockSidePx;
    const int32_t top = block / kBinSideBlocks * kBlockSidePx;
    const BlockMask in_bounds = scissored_ ? rect_mask(moved(bounds_, -left, -top)) : kWholeBlock;
    const size_t samples = kPlain ? 1 : pattern_.positions.size();
    // A block with no coverage has no verdict, and needs none.
    const bool judged =
        !kPlain && verdicts_ != nullptr && verdict_ * samples < verdicts_->alive.size();

    BlockHit hit{
        0, 0, kWholeBlock, triangle.primitive, static_cast<uint8_t>(block), triangle.front_facing,
        0, 0};
    for (size_t sample = 0; sample < samples; ++sample) {
      if (samples > 1) choose_sample(pattern_.positions[sample]);
      const BlockMask covered = whole ? in_bounds : in_bounds & cover(left, top);
      const size_t verdict = verdict_ * samples + sample;
      BlockMask alive = judged ? verdicts_->alive[verdict] : kWholeBlock;
      const float* shader_depth =
          judged && !verdicts_->depth.empty() ? &verdicts_->depth[verdict * kBlockPixels] : nullptr;
      if (!kPlain && (raster_.sample_mask >> sample & 1) == 0) alive = 0;
      const size_t start =
          (sample < stored_samples_ ? sample * kBinPixels : 0) + block * size_t{kBlockPixels};
      const BlockMask passed = covered == 0 ? 0
                                            : test({start, covered, alive, triangle.front_facing},
                                                   left, top, shader_depth);
      hit.covered |= covered;
      hit.passed |= passed;
      hit.solid &= passed & alive;
      hit.samples_covered += std::popcount(covered);
      hit.samples_passed += std::popcount(passed & alive);
    }
    if (!kPlain && hit.covered != 0) ++verdict_;
    return hit;
  }

  const FragmentTests tests_;
  const RasterState& raster_;
  const SamplePattern pattern_;
  const ShaderVerdicts* const verdicts_;
  const int32_t left_px_;
  const int32_t top_px_;
  const PixelRect bounds_;
  const bool scissored_;
  const bool biased_;
  const uint32_t stored_samples_;

  std::array<Edge, 3> edges_;
  std::array<int32_t, 3> constants_{};
  DepthPlane plane_;
  float sample_x_px_ = 0;  // of the bin's first pixel, on the screen
  float sample_y_px_ = 0;
  size_t verdict_ = 0;
};

template <bool kPlain>
void walk_all(const BinDraw& bin, const FragmentTests& tests, const ShaderVerdicts* verdicts,
              HitLog& log) {
  constexpr size_t kPrefetchDistance = 4;
  TriangleWalker<kPlain> walker(bin, tests, verdicts);
  const std::span order = bin.order;
  const ScreenTriangle* triangles = bin.triangles.data();
  for (size_t i = 0; i < order.size(); ++i) {
    __builtin_prefetch(triangles + order[std::min(i + kPrefetchDistance, order.size() - 1)]);
    log.end_at(walker.walk(triangles[order[i]], log.make_room()));
  }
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
  if (verdicts == nullptr && state.raster.samples <= 1 && (state.raster.sample_mask & 1) != 0) {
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
