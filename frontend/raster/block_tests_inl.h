// The depth and stencil tests on one block. Included once for each instruction set.
#if defined(TILECAST_BLOCK_TESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_BLOCK_TESTS_INL_H
#undef TILECAST_BLOCK_TESTS_INL_H
#else
#define TILECAST_BLOCK_TESTS_INL_H
#endif

#include <algorithm>
#include <array>
#include <utility>

#include "frontend/raster/bin_rasteriser.h"
#include "frontend/raster/lanes_inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {

using BlockDepths = std::array<FloatLanes, kBlockPixels / kVectorLanes>;

// The pixels where lanes_at(first pixel of a vector) is negative. Loops over a block are unrolled
// and take all its rows, which costs less than mispredicting where a triangle ends.
template <typename LanesAt>
HWY_INLINE BlockMask where_negative(LanesAt lanes_at) {
  BlockMask mask = 0;
  HWY_UNROLL(16)
  for (uint32_t pixel = 0; pixel < kBlockPixels; pixel += kVectorLanes) {
    const auto negative = hn::RebindMask(Floats(), lanes_at(pixel) < hn::Zero(Ints()));
    mask |= BlockMask{mask_bits(Floats(), negative)} << pixel;
  }
  return mask;
}

// Negative in the lanes whose pixel is in the mask, for the vector that starts at `pixel`.
HWY_INLINE IntLanes signs_of(BlockMask mask, uint32_t pixel) {
  return ints(static_cast<int32_t>(mask >> (pixel & 32)))
         << (ints(31) - hn::Iota(Ints(), pixel % 32));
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
    return hn::VecFromMask(Ints(), value - stored + ints(shift_) < ints(limit_));
  }

 private:
  int32_t shift_;
  int32_t limit_;
};

inline IntLanes stencil_result(VkStencilOp op, IntLanes stored, uint32_t reference) {
  const IntLanes one = ints(1);
  const IntLanes largest = ints(0xFF);
  switch (op) {
    case VK_STENCIL_OP_ZERO:
      return hn::Zero(Ints());
    case VK_STENCIL_OP_REPLACE:
      return ints(static_cast<int32_t>(reference & 0xFF));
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

inline BlockMask test_stencil(const VkStencilOpState& face, const int32_t* block) {
  const Comparison comparison(face.compareOp);
  const IntLanes compared = ints(static_cast<int32_t>(face.compareMask & 0xFF));
  const IntLanes reference = ints(static_cast<int32_t>(face.reference)) & compared;
  return where_negative([&](uint32_t pixel) HWY_ATTR {
    return comparison.passes(reference, hn::LoadU(Ints(), block + pixel) & compared);
  });
}

inline void update_stencil(const VkStencilOpState& face, BlockMask alive, BlockMask stencil_passed,
                           BlockMask both_passed, int32_t* block) {
  const IntLanes written = ints(static_cast<int32_t>(face.writeMask & 0xFF));
  for (const auto& [op, pixels] :
       {std::pair(face.failOp, alive & ~stencil_passed),
        std::pair(face.depthFailOp, alive & stencil_passed & ~both_passed),
        std::pair(face.passOp, alive & both_passed)}) {
    if (op == VK_STENCIL_OP_KEEP || pixels == 0) continue;
    for (uint32_t pixel = 0; pixel < kBlockPixels; pixel += kVectorLanes) {
      const IntLanes stored = hn::LoadU(Ints(), block + pixel);
      const IntLanes changed = written & hn::BroadcastSignBit(signs_of(pixels, pixel));
      hn::StoreU(
          (stencil_result(op, stored, face.reference) & changed) | hn::AndNot(changed, stored),
          Ints(), block + pixel);
    }
  }
}

// Brings the bin's farthest depths up to date for a test. Such a test only brings depth nearer, so
// they hold for the whole draw. False for a test that can pass at any depth.
inline bool find_farthest(VkCompareOp op, DepthBin& bin) {
  const bool passes_less = (op & VK_COMPARE_OP_LESS) != 0;
  const bool passes_greater = (op & VK_COMPARE_OP_GREATER) != 0;
  if (passes_less && passes_greater) return false;
  const float away = passes_less ? 1 : passes_greater ? -1 : bin.away;
  if (std::exchange(bin.away, away) != away) bin.changed_blocks = kWholeBlock;
  for (BlockMask left = std::exchange(bin.changed_blocks, 0); left != 0; left &= left - 1) {
    const size_t block = std::countr_zero(left);
    FloatLanes farthest = hn::Neg(hn::Inf(Floats()));
    for (size_t start = block * kBlockPixels; start < bin.depth.size(); start += kBinPixels) {
      HWY_UNROLL(16)
      for (uint32_t pixel = 0; pixel < kBlockPixels; pixel += kVectorLanes) {
        farthest = hn::Max(farthest, hn::LoadU(Floats(), &bin.depth[start + pixel]) * floats(away));
      }
    }
    bin.farthest[block] = hn::GetLane(hn::MaxOfLanes(Floats(), farthest));
  }
  return true;
}

struct TestedBlock {
  size_t start = 0;  // in the bin
  BlockMask covered = 0;
  BlockMask alive = 0;  // after the shader; only these change the bin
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
    if (tests_depth_ && find_farthest(state_->depth_compare, *bin))
      farthest_ = bin->farthest.data();
    away_ = bin->away;
    if (!state.raster.depth_clamp) return;
    lowest_ = std::abs(std::min(state.viewport.minDepth, state.viewport.maxDepth));
    highest_ = std::max(state.viewport.minDepth, state.viewport.maxDepth);
  }

  bool tests_depth() const { return tests_depth_; }
  bool writes_depth() const { return writes_depth_; }
  bool hides_blocks() const { return farthest_ != nullptr; }
  float away() const { return away_; }
  bool tests_stencil() const { return stencil_ != nullptr; }
  float depth_steps() const { return steps_; }

  // Returns the covered pixels that pass. test_depth(pixels) is given those that reach the depth
  // test, and returns those that pass it.
  template <typename TestDepth>
  HWY_INLINE BlockMask run(const TestedBlock& block, bool front_facing,
                           TestDepth test_depth) const {
    const BlockMask covered = within_bounds(block);
    const VkStencilOpState& face = front_facing ? state_->front : state_->back;
    const BlockMask stencil_passed = HWY_LIKELY(stencil_ == nullptr)
                                         ? covered
                                         : covered & test_stencil(face, stencil_ + block.start);
    const BlockMask passed = test_depth(stencil_passed);
    if (HWY_UNLIKELY(stencil_ != nullptr)) {
      update_stencil(face, covered & block.alive, stencil_passed, passed, stencil_ + block.start);
    }
    return passed;
  }

  // A bit for each block from `first` on whose nearest fragment lies behind all its depths.
  HWY_INLINE uint32_t hidden_blocks(size_t first, FloatLanes nearest) const {
    const FloatLanes depth = steps_ != 0 ? in_steps(clamped(nearest)) : clamped(nearest);
    return mask_bits(Floats(), depth * floats(away_) > hn::LoadU(Floats(), farthest_ + first));
  }

  // depth_at(first pixel of a vector) is the fragments' depth.
  template <typename DepthAt>
  HWY_INLINE BlockMask test_depth(const TestedBlock& block, DepthAt depth_at) const {
    BlockDepths depths;
    HWY_UNROLL(16)
    for (uint32_t i = 0; i < depths.size(); ++i) {
      depths[i] = clamped(depth_at(i * kVectorLanes));
    }
    if (steps_ != 0) {
      HWY_UNROLL(16)
      for (FloatLanes& depth : depths) depth = in_steps(depth);
    }
    float* const first = depth_ + block.start;
    const Comparison comparison = comparison_;
    const auto compare = [&](auto writes) HWY_ATTR __attribute__((always_inline)) {
      return block.covered & where_negative([&](uint32_t pixel) HWY_ATTR {
               const FloatLanes depth = depths[pixel / kVectorLanes];
               const FloatLanes stored = hn::LoadU(Floats(), first + pixel);
               // Floats that are not negative are ordered like their bits.
               const IntLanes passes =
                   comparison.passes(hn::BitCast(Ints(), depth), hn::BitCast(Ints(), stored));
               if constexpr (writes) {
                 const IntLanes replaced = passes & signs_of(block.covered & block.alive, pixel);
                 hn::StoreU(choose_by_sign(replaced, depth, stored), Floats(), first + pixel);
               }
               return passes;
             });
    };
    return writes_depth_ ? compare(std::true_type()) : compare(std::false_type());
  }

 private:
  HWY_INLINE FloatLanes clamped(FloatLanes depth) const {
    return hn::Clamp(depth, floats(lowest_), floats(highest_));
  }

  HWY_INLINE FloatLanes in_steps(FloatLanes depth) const {
    return hn::Round(depth * floats(steps_));
  }

  HWY_INLINE BlockMask within_bounds(const TestedBlock& block) const {
    if (HWY_LIKELY(!tests_bounds_)) return block.covered;
    const auto as_stored = [&](float bound) HWY_ATTR {
      return steps_ == 0 ? floats(bound) : in_steps(floats(bound));
    };
    return block.covered & where_negative([&](uint32_t pixel) HWY_ATTR {
             const FloatLanes stored = hn::LoadU(Floats(), depth_ + block.start + pixel);
             const auto within = hn::And(stored >= as_stored(state_->min_depth_bound),
                                         stored <= as_stored(state_->max_depth_bound));
             return hn::VecFromMask(Ints(), hn::RebindMask(Ints(), within));
           });
  }

  const DepthStencilState* state_;
  Comparison comparison_;
  float* depth_ = nullptr;
  int32_t* stencil_ = nullptr;
  const float* farthest_ = nullptr;
  float away_ = 1;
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
