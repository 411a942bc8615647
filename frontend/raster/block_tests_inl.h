// The depth and stencil tests on the rows of one block. Included once for each instruction set.
#if defined(TILECAST_BLOCK_TESTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_BLOCK_TESTS_INL_H
#undef TILECAST_BLOCK_TESTS_INL_H
#else
#define TILECAST_BLOCK_TESTS_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "frontend/raster/bin_rasteriser.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// A vector holds a row of a block, or half of one.
using Floats = hn::CappedTag<float, kBlockSidePx>;
using Ints = hn::RebindToSigned<Floats>;
using FloatLanes = hn::Vec<Floats>;
using IntLanes = hn::Vec<Ints>;
using LaneFlags = hn::Mask<Floats>;
inline constexpr uint32_t kVectorLanes = hn::MaxLanes(Floats());

HWY_INLINE BlockMask to_bits(LaneFlags flags) {
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(Floats(), flags, bits.data());
  return bits[0];
}

HWY_INLINE LaneFlags to_flags(BlockMask bits) {
  const std::array<uint8_t, 8> bytes{static_cast<uint8_t>(bits)};
  return hn::LoadMaskBits(Floats(), bytes.data());
}

// A VkCompareOp is three bits: pass if less, if equal, if greater.
class Comparison {
 public:
  explicit Comparison(VkCompareOp op)
      : less_(all_if(op & 1)), equal_(all_if(op & 2)), greater_(all_if(op & 4)) {}

  HWY_INLINE LaneFlags passes(FloatLanes value, FloatLanes stored) const {
    return hn::Or(hn::Or(hn::And(value < stored, less_), hn::And(value == stored, equal_)),
                  hn::And(value > stored, greater_));
  }

 private:
  static LaneFlags all_if(int set) { return hn::FirstN(Floats(), set != 0 ? kVectorLanes : 0); }

  LaneFlags less_;
  LaneFlags equal_;
  LaneFlags greater_;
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

// Updates the lanes that are `alive`, and returns those that pass the stencil test.
inline LaneFlags test_stencil(const VkStencilOpState& face, LaneFlags alive, LaneFlags depth_passes,
                              int32_t* stencil) {
  const IntLanes stored = hn::LoadU(Ints(), stencil);
  const auto compared = static_cast<int32_t>(face.compareMask & 0xFF);
  const LaneFlags passes =
      Comparison(face.compareOp)
          .passes(hn::Set(Floats(), static_cast<float>(face.reference & compared)),
                  hn::ConvertTo(Floats(), stored & hn::Set(Ints(), compared)));
  const auto choose = [](LaneFlags flags, IntLanes yes, IntLanes no) HWY_ATTR {
    return hn::IfThenElse(hn::RebindMask(Ints(), flags), yes, no);
  };
  const IntLanes result =
      choose(passes,
             choose(depth_passes, stencil_result(face.passOp, stored, face.reference),
                    stencil_result(face.depthFailOp, stored, face.reference)),
             stencil_result(face.failOp, stored, face.reference));
  const IntLanes written = hn::Set(Ints(), static_cast<int32_t>(face.writeMask & 0xFF));
  hn::StoreU(choose(alive, (result & written) | hn::AndNot(written, stored), stored), Ints(),
             stencil);
  return passes;
}

// The tests of one draw against one bin.
class FragmentTests {
 public:
  FragmentTests(const DrawState& state, DepthBin* bin, bool probing)
      : state_(state.depth_stencil), comparison_(state_.depth_compare) {
    if (bin == nullptr) return;
    const bool has_depth = !bin->depth.empty();
    depth_ = bin->depth.data();
    stencil_ = state_.stencil_test && !bin->stencil.empty() ? bin->stencil.data() : nullptr;
    tests_depth_ = has_depth && state_.depth_test;
    tests_bounds_ = has_depth && state_.depth_bounds_test;
    writes_depth_ = tests_depth_ && state_.depth_write && !probing;
    steps_ = bin->depth_steps;
    if (!state.raster.depth_clamp) return;
    lowest_ = std::min(state.viewport.minDepth, state.viewport.maxDepth);
    highest_ = std::max(state.viewport.minDepth, state.viewport.maxDepth);
  }

  bool is_idle() const { return !tests_depth_ && !tests_bounds_ && stencil_ == nullptr; }
  bool is_depth_alone() const { return tests_depth_ && !tests_bounds_ && stencil_ == nullptr; }
  float depth_steps() const { return steps_; }

  // Returns the `covered` lanes that pass. Only those also `alive` change the bin.
  template <bool kDepthAlone>
  HWY_INLINE LaneFlags run(FloatLanes depth, LaneFlags covered, LaneFlags alive, size_t at,
                           bool front_facing) const {
    LaneFlags passes = hn::FirstN(Floats(), kVectorLanes);
    if (!kDepthAlone && tests_bounds_) covered = hn::And(covered, within_bounds(at));
    FloatLanes stored = depth;
    if (kDepthAlone || tests_depth_) {
      depth = as_stored(hn::Clamp(depth, hn::Set(Floats(), lowest_), hn::Set(Floats(), highest_)));
      stored = hn::LoadU(Floats(), depth_ + at);
      passes = comparison_.passes(depth, stored);
    }
    if (!kDepthAlone && stencil_ != nullptr) {
      passes = hn::And(passes, test_stencil(front_facing ? state_.front : state_.back,
                                            hn::And(covered, alive), passes, stencil_ + at));
    }
    passes = hn::And(passes, covered);
    if (writes_depth_) {
      hn::StoreU(hn::IfThenElse(hn::And(passes, alive), depth, stored), Floats(), depth_ + at);
    }
    return passes;
  }

 private:
  HWY_INLINE FloatLanes as_stored(FloatLanes depth) const {
    return steps_ == 0 ? depth : hn::Round(depth * hn::Set(Floats(), steps_));
  }

  LaneFlags within_bounds(size_t at) const {
    const FloatLanes stored = hn::LoadU(Floats(), depth_ + at);
    return hn::And(stored >= as_stored(hn::Set(Floats(), state_.min_depth_bound)),
                   stored <= as_stored(hn::Set(Floats(), state_.max_depth_bound)));
  }

  const DepthStencilState& state_;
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
