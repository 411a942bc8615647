// A triangle's coverage of a band, which is one of a bin's rows of blocks. Finding where each row
// of pixels starts and ends gives all eight blocks for less than testing the pixels of one.
// Included once for each instruction set.
#if defined(TILECAST_BAND_COVERAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILECAST_BAND_COVERAGE_INL_H
#undef TILECAST_BAND_COVERAGE_INL_H
#else
#define TILECAST_BAND_COVERAGE_INL_H
#endif

#include <array>

#include "frontend/raster/triangle_batch_inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilecast::frontend::HWY_NAMESPACE {

// For each row, the first column that is covered and the one after the last.
struct BandSpans {
  std::array<uint8_t, kBlockSidePx> starts;
  std::array<uint8_t, kBlockSidePx> ends;
};

using BandMasks = std::array<BlockMask, kBinSideBlocks>;

class SpanFinder {
 public:
  // `bounds` count from the bin's corner, and lie within the bin.
  HWY_INLINE explicit SpanFinder(const PixelRect& bounds) : left_(bounds.left) {
    for (int32_t row = 0; row < kBinSidePx; row += kVectorLanes) {
      const IntLanes rows = hn::Iota(Ints(), row);
      const auto within = hn::And(rows > ints(bounds.top - 1), rows < ints(bounds.bottom + 1));
      hn::StoreU(hn::IfThenElse(within, ints(bounds.right), ints(-1)), Ints(), &right_[row]);
    }
  }

  HWY_INLINE void find(const TriangleBatch& batch, size_t triangle, size_t sample, int32_t top,
                       BandSpans& spans) const {
    const hn::Rebind<uint8_t, Ints> bytes;
    HWY_UNROLL(2)
    for (int32_t row = 0; row < kBlockSidePx; row += kVectorLanes) {
      const IntLanes rows = hn::Iota(Ints(), row) + ints(top);
      IntLanes negated_left = ints(-left_);
      IntLanes right = hn::LoadU(Ints(), &right_[top + row]);
      HWY_UNROLL(3)
      for (const EdgeBatch& edge : batch.edges) {
        const IntLanes reach = pixels_to_edge(edge, triangle, sample, rows);
        const auto unless = [&](int32_t ignored) HWY_ATTR {
          return hn::IfVecThenElse(ints(ignored), ints(kBinSidePx), reach);
        };
        negated_left = hn::Min(negated_left, unless(edge.is_right[triangle]));
        right = hn::Min(right, unless(edge.is_left[triangle]));
      }
      hn::StoreU(hn::DemoteTo(bytes, hn::Neg(negated_left)), bytes, &spans.starts[row]);
      hn::StoreU(hn::DemoteTo(bytes, right + ints(1)), bytes, &spans.ends[row]);
    }
  }

 private:
  // The edge function at column 0 over its change in a column, rounded down: the last column inside
  // a right edge, or minus the first inside a left one. Floats give it to within one, and integers
  // settle that. The half keeps a level edge from dividing zero by zero.
  HWY_INLINE static IntLanes pixels_to_edge(const EdgeBatch& edge, size_t triangle, size_t sample,
                                            IntLanes rows) {
    const FloatLanes beyond_bin = floats(kBinSidePx + 2);
    const IntLanes value =
        rows * ints(edge.per_y[triangle]) + ints(edge.constant[sample][triangle]);
    const FloatLanes ratio =
        (to_floats(value) + floats(0.5F)) * floats(edge.inverse_abs_per_x[triangle]);
    const IntLanes nearest = nearest_small_ints(hn::Clamp(ratio, hn::Neg(beyond_bin), beyond_bin));
    return nearest + hn::VecFromMask(Ints(), value < nearest * ints(edge.abs_per_x[triangle]));
  }

  int32_t left_;
  std::array<int32_t, kBinSidePx> right_;  // for each row
};

// Returns a bit for each block that is not empty.
HWY_INLINE uint32_t fill_blocks(const BandSpans& spans, BandMasks& masks) {
  const hn::CappedTag<BlockMask, 4> blocks;
  const hn::Repartition<uint8_t, decltype(blocks)> rows;
  static constexpr BandMasks kLeftOfBlock = [] {
    BandMasks lefts{};
    for (size_t i = 0; i < lefts.size(); ++i) lefts[i] = i * 0x0808080808080808;
    return lefts;
  }();
  alignas(16) static constexpr std::array<uint8_t, 16> kFromColumn = {0xFF, 0xFE, 0xFC, 0xF8,
                                                                      0xF0, 0xE0, 0xC0, 0x80};
  uint32_t empty = 0;
  HWY_UNROLL(4)
  for (size_t block = 0; block < masks.size(); block += hn::MaxLanes(blocks)) {
    const auto from = [&](const std::array<uint8_t, kBlockSidePx>& columns) HWY_ATTR {
      const auto in_block =
          hn::SaturatedSub(hn::BitCast(rows, hn::Set(blocks, std::bit_cast<uint64_t>(columns))),
                           hn::BitCast(rows, hn::LoadU(blocks, &kLeftOfBlock[block])));
      return hn::TableLookupBytes(hn::LoadDup128(rows, kFromColumn.data()),
                                  hn::Min(in_block, hn::Set(rows, kBlockSidePx)));
    };
    const auto covered = hn::BitCast(blocks, hn::AndNot(from(spans.ends), from(spans.starts)));
    hn::StoreU(covered, blocks, &masks[block]);
    empty |= mask_bits(blocks, covered == hn::Zero(blocks)) << block;
  }
  return empty ^ 0xFF;
}

}  // namespace tilecast::frontend::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
