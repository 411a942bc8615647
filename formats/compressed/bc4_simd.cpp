// Unsigned BC4 is the alpha of BC3, which alpha tests read for every fragment. One block fills a
// 128-bit vector, so the baseline instruction set is enough.
#include "base/simd.h"
#include "formats/compressed/blocks.h"
// After base/simd.h, which configures it.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilecast::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void decode_bc4_block(const uint8_t* block, uint8_t* texels) {
  // The first row is for eight values, the second for six with 0 and 255.
  alignas(16) static constexpr uint16_t kFirstWeights[2][8] = {{7, 0, 6, 5, 4, 3, 2, 1},
                                                               {5, 0, 4, 3, 2, 1, 0, 0}};
  alignas(16) static constexpr uint16_t kSecondWeights[2][8] = {{0, 7, 1, 2, 3, 4, 5, 6},
                                                                {0, 5, 1, 2, 3, 4, 0, 0}};
  alignas(16) static constexpr uint16_t kFixedValues[2][8] = {{}, {0, 0, 0, 0, 0, 0, 0, 255}};
  static constexpr uint16_t kReciprocals[2] = {65536 / 7 + 1, 65536 / 5 + 1};
  // The two bytes that hold each three-bit index, and the factor that moves it to their top.
  alignas(16) static constexpr uint8_t kIndexBytes[2][16] = {
      {2, 3, 2, 3, 2, 3, 3, 4, 3, 4, 3, 4, 4, 5, 4, 5},
      {5, 6, 5, 6, 5, 6, 6, 7, 6, 7, 6, 7, 7, 7, 7, 7}};
  alignas(16) static constexpr uint16_t kIndexFactors[8] = {1 << 13, 1 << 10, 1 << 7,  1 << 12,
                                                            1 << 9,  1 << 6,  1 << 11, 1 << 8};
  const hn::Full128<uint8_t> bytes;
  const hn::Full128<uint16_t> shorts;
  const size_t mode = block[0] > block[1] ? 0 : 1;
  const auto sums = Set(shorts, block[0]) * Load(shorts, kFirstWeights[mode]) +
                    Set(shorts, block[1]) * Load(shorts, kSecondWeights[mode]);
  const auto values = BitCast(
      bytes, MulHigh(sums, Set(shorts, kReciprocals[mode])) | Load(shorts, kFixedValues[mode]));
  const auto data = ZeroExtendVector(bytes, LoadU(hn::Full64<uint8_t>(), block));
  const auto indices = [&](size_t half) {
    const auto pairs = BitCast(shorts, TableLookupBytes(data, Load(bytes, kIndexBytes[half])));
    return BitCast(bytes, hn::ShiftRight<13>(pairs * Load(shorts, kIndexFactors)));
  };
  StoreU(TableLookupBytes(ConcatEven(bytes, values, values),
                          ConcatEven(bytes, indices(1), indices(0))),
         bytes, texels);
}

}  // namespace tilecast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace tilecast {

Block<uint8_t> decode_bc4_unsigned(const std::byte* block) {
  Block<uint8_t> texels;
  HWY_NAMESPACE::decode_bc4_block(reinterpret_cast<const uint8_t*>(block), texels.data());
  return texels;
}

}  // namespace tilecast
