#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "base/simd.h"
#include "formats/format.h"
#include "formats/srgb.h"
#include "formats/vertex_fetch.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/vertex_fetch_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilecast::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 8> kF;
constexpr hn::RebindToSigned<decltype(kF)> kI;
constexpr hn::RebindToUnsigned<decltype(kF)> kU;
constexpr hn::Repartition<uint8_t, decltype(kF)> kBytes;
using Floats = hn::Vec<decltype(kF)>;
using Ints = hn::Vec<decltype(kI)>;
using Words = hn::Vec<decltype(kU)>;
constexpr size_t kStep = hn::MaxLanes(kF);
constexpr size_t kRunElements = 128;

// Byte addresses of a run of elements; negative for those outside.
struct Run {
  std::span<const std::byte> bytes;  // at least one word
  size_t count = 0;
  uint64_t farthest_address = 0;  // as unsigned
  HWY_ALIGN int32_t addresses[kRunElements];
};

// Calls `convert` on the 32 bits from each element's `first_bit` up.
template <class Convert>
HWY_INLINE void convert_words(const Run& run, uint32_t first_bit, float* out, Convert convert) {
  const auto* base = reinterpret_cast<const int32_t*>(run.bytes.data());
  const Ints last_word = Set(kI, static_cast<int32_t>(run.bytes.size() - 4));
  for (size_t i = 0; i < run.count; i += kStep) {
    const Ints element = Load(kI, run.addresses + i);
    const Ints outside = BroadcastSignBit(element);
    const Ints wanted = AndNot(outside, element + Set(kI, static_cast<int32_t>(first_bit / 8)));
    // A narrow channel at the very end is read with the bytes before it.
    const Ints start = Min(wanted, last_word);
    const Words shift = BitCast(kU, hn::ShiftLeft<3>(wanted - start)) + Set(kU, first_bit % 8);
    // Rows of texels are consecutive words, which need no gather.
    const int32_t first = GetLane(start);
    const Ints words =
        AllTrue(kI, start == Set(kI, first) + hn::ShiftLeft<2>(Iota(kI, 0)))
            ? BitCast(kI, LoadU(kBytes, reinterpret_cast<const uint8_t*>(base) + first))
            : GatherOffset(kI, base, start);
    const Floats values = convert(BitCast(kU, AndNot(outside, words)) >> shift);
    if (i + kStep <= run.count) {
      StoreU(values, kF, out + i);
    } else {
      HWY_ALIGN float tail[kStep];
      Store(values, kF, tail);
      std::memcpy(out + i, tail, (run.count - i) * sizeof(float));
    }
  }
}

// A float with a five-bit exponent, placed as in binary16.
Floats from_half(Words half) {
  const Words magnitude = hn::ShiftLeft<13>(half & Set(kU, 0x7FFFU));
  const Floats finite = BitCast(kF, magnitude) * Set(kF, 0x1p112F);
  const Floats special = BitCast(kF, magnitude | Set(kU, 0x7F800000U));
  const Floats sign = BitCast(kF, hn::ShiftLeft<16>(half & Set(kU, 0x8000U)));
  return Or(IfThenElse(finite >= Set(kF, 0x1p16F), special, finite), sign);
}

void convert_doubles(const Run& run, uint32_t first_bit, float* out) {
  for (size_t i = 0; i < run.count; ++i) {
    double value = 0;
    if (run.addresses[i] >= 0) {
      std::memcpy(&value, run.bytes.data() + run.addresses[i] + first_bit / 8, sizeof value);
    }
    out[i] = static_cast<float>(value);
  }
}

void convert_shared_exponent(const Run& run, int first_bit, float* out) {
  constexpr uint32_t kBias = 127 - 15 - 9;  // a float's, less the format's and its mantissa bits
  convert_words(run, 0, out, [&](Words word) {
    const Words mantissa = ShiftRightSame(word, first_bit) & Set(kU, 0x1FFU);
    const Words scale = hn::ShiftLeft<23>(hn::ShiftRight<27>(word) + Set(kU, kBias));
    return ConvertTo(kF, BitCast(kI, mantissa)) * BitCast(kF, scale);
  });
}

void convert_channel(const Run& run, const FormatInfo& info, size_t channel, float* out) {
  const int bits = info.bits[channel];
  const int first_bit = info.offset_bits[channel];
  const auto each = [&](auto convert) { convert_words(run, first_bit, out, convert); };
  if (bits == 64 && !info.integer()) return convert_doubles(run, first_bit, out);
  if (bits >= 32) return each([](Words word) { return BitCast(kF, word); });
  if (info.format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32) {
    return convert_shared_exponent(run, first_bit, out);
  }
  const uint32_t largest = (1U << bits) - 1;
  const auto zero_extended = [&](Words word) { return BitCast(kI, word & Set(kU, largest)); };
  const auto sign_extended = [&](Words word) {
    return ShiftRightSame(BitCast(kI, ShiftLeftSame(word, 32 - bits)), 32 - bits);
  };
  if (info.srgb && channel < 3) {
    const float* table = srgb_to_linear().data();
    return each([&](Words word) { return GatherIndex(kF, table, zero_extended(word)); });
  }
  switch (info.kind) {
    case NumericKind::kUnorm: {
      const Floats scale = Set(kF, 1.0F / static_cast<float>(largest));
      return each([&](Words word) { return ConvertTo(kF, zero_extended(word)) * scale; });
    }
    case NumericKind::kSnorm: {
      const Floats scale = Set(kF, 1.0F / static_cast<float>(largest >> 1));
      return each([&](Words word) {
        return Max(ConvertTo(kF, sign_extended(word)) * scale, Set(kF, -1.0F));
      });
    }
    case NumericKind::kUscaled:
      return each([&](Words word) { return ConvertTo(kF, zero_extended(word)); });
    case NumericKind::kSscaled:
      return each([&](Words word) { return ConvertTo(kF, sign_extended(word)); });
    case NumericKind::kUint:
      return each([&](Words word) { return BitCast(kF, zero_extended(word)); });
    case NumericKind::kSint:
      return each([&](Words word) { return BitCast(kF, sign_extended(word)); });
    case NumericKind::kUfloat:
      return each([&](Words word) {
        return from_half(ShiftLeftSame(BitCast(kU, zero_extended(word)), 15 - bits));
      });
    case NumericKind::kSfloat:
      return each([](Words word) { return from_half(word); });
  }
}

void find_addresses(std::span<const uint32_t> elements, uint32_t last_element,
                    uint32_t stride_bytes, Run& run) {
  run.count = elements.size();
  std::memcpy(run.addresses, elements.data(), elements.size_bytes());
  for (size_t i = run.count; i % kStep != 0; ++i) run.addresses[i] = 0;
  Words farthest = Zero(kU);
  for (size_t i = 0; i < run.count; i += kStep) {
    const Words element = BitCast(kU, Load(kI, run.addresses + i));
    const Words outside = VecFromMask(kU, element > Set(kU, last_element));
    const Words address = (element * Set(kU, stride_bytes)) | outside;
    farthest = Max(farthest, address);
    Store(BitCast(kI, address), kI, run.addresses + i);
  }
  run.farthest_address = GetLane(MaxOfLanes(kU, farthest));
}

// Positions are nearly always 32-bit channels well inside their buffer. Loading four words of each
// and transposing them is several times faster than gathers.
bool transpose_words(const Run& run, const FormatInfo& info, const std::array<float*, 4>& out) {
  constexpr hn::Full128<float> kFour;
  constexpr hn::Full128<double> kPairs;
  constexpr size_t kLoadBytes = 16;
  if (info.bits[1] != 32 || run.count % 4 != 0 ||
      run.farthest_address + kLoadBytes > run.bytes.size()) {
    return false;
  }
  for (size_t i = 0; i < run.count; i += 4) {
    const auto element = [&](size_t n) {
      return BitCast(
          kFour, LoadU(hn::Full128<uint8_t>(),
                       reinterpret_cast<const uint8_t*>(run.bytes.data()) + run.addresses[i + n]));
    };
    const auto store_pair = [&](size_t channel, auto first_two, auto last_two) {
      const auto a = BitCast(kPairs, first_two);
      const auto b = BitCast(kPairs, last_two);
      if (out[channel])
        StoreU(BitCast(kFour, InterleaveLower(kPairs, a, b)), kFour, out[channel] + i);
      if (out[channel + 1])
        StoreU(BitCast(kFour, InterleaveUpper(kPairs, a, b)), kFour, out[channel + 1] + i);
    };
    const std::array e{element(0), element(1), element(2), element(3)};
    store_pair(0, InterleaveLower(kFour, e[0], e[1]), InterleaveLower(kFour, e[2], e[3]));
    store_pair(2, InterleaveUpper(kFour, e[0], e[1]), InterleaveUpper(kFour, e[2], e[3]));
  }
  return true;
}

}  // namespace

// `bytes` start at element 0 and hold at least one element and one word.
void gather_elements(std::span<const std::byte> bytes, const FormatInfo& info,
                     uint32_t stride_bytes, uint32_t last_element,
                     std::span<const uint32_t> elements, const std::array<float*, 4>& components) {
  Run run;
  run.bytes = bytes;
  for (size_t first = 0; first < elements.size(); first += kRunElements) {
    find_addresses(elements.subspan(first, std::min(kRunElements, elements.size() - first)),
                   last_element, stride_bytes, run);
    std::array<float*, 4> out{};
    for (size_t channel = 0; channel < 4; ++channel) {
      if (components[channel] && info.bits[channel] != 0)
        out[channel] = components[channel] + first;
    }
    if (transpose_words(run, info, out)) continue;
    for (size_t channel = 0; channel < 4; ++channel) {
      if (out[channel]) convert_channel(run, info, channel, out[channel]);
    }
  }
}

}  // namespace tilecast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilecast {

float missing_component(const FormatInfo& info, size_t component) {
  if (component < 3) return 0;
  return info.integer() ? std::bit_cast<float>(1U) : 1.0F;
}

void fetch_attribute(const VertexStream& attribute, std::span<const uint32_t> elements,
                     const std::array<float*, 4>& components) {
  const FormatInfo& info = format_info(attribute.format);
  std::span<const std::byte> bytes =
      attribute.bytes.subspan(std::min<uint64_t>(attribute.offset_bytes, attribute.bytes.size()));
  bytes = bytes.first(std::min<size_t>(bytes.size(), std::numeric_limits<int32_t>::max()));
  const bool readable = info.known() && bytes.size() >= info.block_bytes;
  for (size_t channel = 0; channel < 4; ++channel) {
    if (!components[channel] || (readable && info.bits[channel] != 0)) continue;
    std::fill_n(components[channel], elements.size(),
                info.bits[channel] != 0 ? 0 : missing_component(info, channel));
  }
  if (!readable) return;

  const uint32_t last_element =
      attribute.stride_bytes == 0
          ? std::numeric_limits<uint32_t>::max()
          : static_cast<uint32_t>(bytes.size() - info.block_bytes) / attribute.stride_bytes;
  std::array<std::byte, 4> word{};
  if (bytes.size() < word.size()) {
    std::ranges::copy(bytes, word.begin());
    bytes = word;
  }
  TILECAST_SIMD(gather_elements)
  (bytes, info, attribute.stride_bytes, last_element, elements, components);
}

}  // namespace tilecast
#endif
