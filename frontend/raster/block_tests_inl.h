// The depth and stencil tests on one block. Included once for each instruction set.
#if defined(TILECAST_BLOCK_TESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_BLOCK_TESTS_INL_H
#undef TILECAST_BLOCK_TESTS_INL_H
#else
#define TILECAST_BLOCK_TESTS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "frontend/raster/bin_rasteriser.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A vector holds a row of a block, or half of one.
using Floats = hn::CappedTag<float, kBlockSidePx>;
using Ints = hn::RebindToSigned<Floats>;
using FloatLanes = hn::Vec<Floats>;
using IntLanes = hn::Vec<Ints>;
inline constexpr uint32_t kVectorLanes = hn::MaxLanes(Floats());
using BlockDepths = std::array<FloatLanes, kBlockPixels / kVectorLanes>;

// The pixels where lanes_at(first pixel of a vector) is negative. Loops over a block are unrolled
// and take all its rows, which costs less than mispredicting where a triangle ends.
template <typename LanesAt>
HWY_INLINE BlockMask where_negative(LanesAt lanes_at) {
  BlockMask mask = 0;
  HWY_UNROLL(16)
  for (uint32_t pixel = 0; pixel < kBlockPixels; pixel += kVectorLanes) {
    std::array<uint8_t, 8> bits{};
    const auto negative = hn::RebindMask(Floats(), lanes_at(pixel) < hn::Zero(Ints()));
    hn::StoreMaskBits(Floats(), negative, bits.data());
    mask |= BlockMask{bits[0]} << pixel;
  }
  return mask;
}

template <typename Tag, typename LanesAt>
HWY_INLINE void store_where(Tag tag, BlockMask mask, hn::TFromD<Tag>* block, LanesAt lanes_at) {
  HWY_UNROLL(16)
  for (uint32_t pixel = 0; pixel < kBlockPixels; pixel += kVectorLanes) {
    const IntLanes bits = hn::Set(Ints(), static_cast<int32_t>(mask >> (pixel & 32)));
    const IntLanes to_sign = hn::Set(Ints(), 31) - hn::Iota(Ints(), pixel % 32);
    const auto chosen = hn::RebindMask(tag, (bits << to_sign) < hn::Zero(Ints()));
    hn::StoreU(hn::IfThenElse(chosen, lanes_at(pixel), hn::LoadU(tag, block + pixel)), tag,
               block + pixel);
  }
}

// Any VkCompareOp on integers that are not negative, as one test of whether their difference lies
// in a range, which may wrap around.
class Comparison {
 public:
  explicit Comparison(VkCompareOp op) {
    constexpr uint32_t kHalf = 1U << 31;
    // The first difference that passes, and how many do.
    constexpr std::array<std::array<uint32_t, 2>, 8> kRanges = {{{0, 0},
                                                                 {kHalf, kHalf},
                                                                 {0, 1},
                                                                 {kHalf, kHalf + 1},
                                                                 {1, kHalf - 1},
                                                                 {1, ~0U},
                                                                 {0, kHalf},
                                                                 {kHalf + 1, ~0U}}};
    const auto [first, count] = kRanges[op & 7];
    shift_ = static_cast<int32_t>(kHalf - first);
    limit_ = static_cast<int32_t>(kHalf + count);
  }

  // All ones where it passes.
  HWY_INLINE IntLanes passes(IntLanes value, IntLanes stored) const {
    return hn::VecFromMask(Ints(),
                           value - stored + hn::Set(Ints(), shift_) < hn::Set(Ints(), limit_));
  }

 private:
  int32_t shift_;
  int32_t limit_;
};

inline IntLanes stencil_result(VkStencilOp op, IntLanes stored, uint32_t reference) {
  const IntLanes one = hn::Set(Ints(), 1);
  const IntLanes largest = hn::Set(Ints(), 0xFF);
  switch (op) {
    case VK_STENCIL_OP_ZERO:
      return hn::Zero(Ints());
    case VK_STENCIL_OP_REPLACE:
      return hn::Set(Ints(), static_cast<int32_t>(reference & 0xFF));
    case VK_STENCIL_OP_INCREMENT_AND_CLAMP:
      return hn::Min(stored + one, largest);
    case VK_STENCIL_OP_DECREMENT_AND_CLAMP:
      return hn::Max(stored - one, hn::Zero(Ints()));
    case VK_STENCIL_OP_INVERT:
      return stored ^ largest;
    case VK_STENCIL_OP_INCREMENT_AND_WRAP:
      return (stored + one) & largest;
    case VK_STENCIL_OP_DECREMENT_AND_WRAP:
      return (stored - one) & largest;
    default:
      return stored;
  }
}

// Updates the pixels that are `alive`, and returns those that pass the stencil test.
inline BlockMask test_stencil(const VkStencilOpState& face, BlockMask alive, BlockMask depth_passed,
                              int32_t* block) {
  const Comparison comparison(face.compareOp);
  const IntLanes compared = hn::Set(Ints(), static_cast<int32_t>(face.compareMask & 0xFF));
  const IntLanes reference = hn::Set(Ints(), static_cast<int32_t>(face.reference)) & compared;
  const BlockMask passed = where_negative([&](uint32_t pixel) HWY_ATTR {
    return comparison.passes(reference, hn::LoadU(Ints(), block + pixel) & compared);
  });
  const IntLanes written = hn::Set(Ints(), static_cast<int32_t>(face.writeMask & 0xFF));
  for (const auto& [op, pixels] :
       {std::pair(face.failOp, ~passed), std::pair(face.depthFailOp, passed & ~depth_passed),
        std::pair(face.passOp, passed & depth_passed)}) {
    if (op == VK_STENCIL_OP_KEEP || (pixels & alive) == 0) continue;
    store_where(Ints(), pixels & alive, block, [&](uint32_t pixel) HWY_ATTR {
      const IntLanes stored = hn::LoadU(Ints(), block + pixel);
      return (stencil_result(op, stored, face.reference) & written) | hn::AndNot(written, stored);
    });
  }
  return passed;
}

struct TestedBlock {
  size_t start = 0;  // in the bin
  BlockMask covered = 0;
  BlockMask alive = 0;  // after the shader; only these change the bin
  bool front_facing = true;
};

// The tests of one draw against one bin.
class FragmentTests {
 public:
  FragmentTests(const DrawState& state, DepthBin* bin, bool probing)
      : state_(&state.depth_stencil), comparison_(state_->depth_compare) {
    if (bin == nullptr) return;
    const bool has_depth = !bin->depth.empty();
    depth_ = bin->depth.data();
    stencil_ = state_->stencil_test && !bin->stencil.empty() ? bin->stencil.data() : nullptr;
    tests_depth_ = has_depth && state_->depth_test;
    tests_bounds_ = has_depth && state_->depth_bounds_test;
    writes_depth_ = tests_depth_ && state_->depth_write && !probing;
    steps_ = bin->depth_steps;
    if (!state.raster.depth_clamp) return;
    lowest_ = std::abs(std::min(state.viewport.minDepth, state.viewport.maxDepth));
    highest_ = std::max(state.viewport.minDepth, state.viewport.maxDepth);
  }

  bool tests_depth() const { return tests_depth_; }
  bool tests_stencil() const { return stencil_ != nullptr; }
  float depth_steps() const { return steps_; }

  // Returns the covered pixels that pass. depth_at(first pixel of a vector) is the fragments'
  // depth.
  template <typename DepthAt>
  HWY_INLINE BlockMask run(const TestedBlock& block, DepthAt depth_at) const {
    const BlockMask covered =
        tests_bounds_ ? block.covered & within_bounds(block.start) : block.covered;
    if (!tests_depth_) return after_stencil(block, covered, covered);
    float* stored = depth_ + block.start;
    BlockDepths depths;
    HWY_UNROLL(16)
    for (uint32_t i = 0; i < depths.size(); ++i) {
      depths[i] = hn::Clamp(depth_at(i * kVectorLanes), hn::Set(Floats(), lowest_),
                            hn::Set(Floats(), highest_));
    }
    if (steps_ != 0) {
      HWY_UNROLL(16)
      for (FloatLanes& depth : depths) depth = in_steps(depth);
    }
    // Floats that are not negative are ordered like their bits.
    const BlockMask depth_passed = where_negative([&](uint32_t pixel) HWY_ATTR {
      return comparison_.passes(hn::BitCast(Ints(), depths[pixel / kVectorLanes]),
                                hn::BitCast(Ints(), hn::LoadU(Floats(), stored + pixel)));
    });
    const BlockMask passed = after_stencil(block, covered, depth_passed & covered);
    if (writes_depth_) {
      store_where(Floats(), passed & block.alive, stored,
                  [&](uint32_t pixel) HWY_ATTR { return depths[pixel / kVectorLanes]; });
    }
    return passed;
  }

 private:
  HWY_INLINE FloatLanes in_steps(FloatLanes depth) const {
    return hn::Round(depth * hn::Set(Floats(), steps_));
  }

  HWY_INLINE BlockMask after_stencil(const TestedBlock& block, BlockMask covered,
                                     BlockMask depth_passed) const {
    if (HWY_LIKELY(stencil_ == nullptr)) return depth_passed;
    return depth_passed & test_stencil(block.front_facing ? state_->front : state_->back,
                                       covered & block.alive, depth_passed, stencil_ + block.start);
  }

  HWY_INLINE BlockMask within_bounds(size_t start) const {
    const auto as_stored = [&](float bound) HWY_ATTR {
      return steps_ == 0 ? hn::Set(Floats(), bound) : in_steps(hn::Set(Floats(), bound));
    };
    return where_negative([&](uint32_t pixel) HWY_ATTR {
      const FloatLanes stored = hn::LoadU(Floats(), depth_ + start + pixel);
      const auto within = hn::And(stored >= as_stored(state_->min_depth_bound),
                                  stored <= as_stored(state_->max_depth_bound));
      return hn::VecFromMask(Ints(), hn::RebindMask(Ints(), within));
    });
  }

  const DepthStencilState* state_;
  Comparison comparison_;
  float* depth_ = nullptr;
  int32_t* stencil_ = nullptr;
  bool tests_depth_ = false;
  bool tests_bounds_ = false;
  bool writes_depth_ = false;
  float steps_ = 0;
  float lowest_ = 0;
  float highest_ = 1;
};

}  // namespace tilecast::frontend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
