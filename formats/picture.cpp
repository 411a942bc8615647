#include "formats/picture.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "formats/decompress.h"
#include "formats/format.h"
#include "formats/srgb.h"
#include "formats/texels.h"

namespace tilecast {
namespace {

// Calls `visit` with each texel's index and its four values as numbers.
template <class Visit>
void for_each_texel(const Pixels& pixels, Visit visit) {
  constexpr size_t kRun = 256;
  const FormatInfo& info = format_info(pixels.format);
  const auto number = [&](float value) {
    if (info.kind == NumericKind::kUint) return static_cast<float>(std::bit_cast<uint32_t>(value));
    if (info.kind == NumericKind::kSint) return static_cast<float>(std::bit_cast<int32_t>(value));
    return std::isnan(value) ? 0 : value;
  };
  const size_t count = size_t{pixels.width} * pixels.height;
  float runs[4][kRun];
  for (size_t first = 0; first < count; first += kRun) {
    const size_t length = std::min(kRun, count - first);
    decode_texels(pixels.bytes.subspan(std::min(first * info.block_bytes, pixels.bytes.size())),
                  pixels.format, length, {runs[0], runs[1], runs[2], runs[3]});
    for (size_t i = 0; i < length; ++i) {
      visit(first + i, std::array{number(runs[0][i]), number(runs[1][i]), number(runs[2][i]),
                                  number(runs[3][i])});
    }
  }
}

struct ShownRange {
  float black = 0;
  float white = 1;
};

ShownRange used_range(const Pixels& pixels, size_t channels) {
  ShownRange range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
  for_each_texel(pixels, [&](size_t, const std::array<float, 4>& texel) {
    for (size_t c = 0; c < channels; ++c) {
      if (!std::isfinite(texel[c])) continue;
      range = {std::min(range.black, texel[c]), std::max(range.white, texel[c])};
    }
  });
  return range.black < range.white ? range : ShownRange{};
}

uint8_t share_to_byte(float share) {
  return static_cast<uint8_t>(std::lrint(std::clamp(share, 0.0F, 1.0F) * 255));
}

std::vector<uint8_t> uncompressed_picture(const Pixels& pixels) {
  const FormatInfo& info = format_info(pixels.format);
  const bool floating = info.kind == NumericKind::kSfloat || info.kind == NumericKind::kUfloat;
  const bool stretched = info.has_depth() || !(floating || info.kind == NumericKind::kUnorm ||
                                               info.kind == NumericKind::kSnorm);
  const bool encoded = !stretched && (floating || info.srgb);
  ShownRange range{info.kind == NumericKind::kSnorm ? -1.0F : 0.0F, 1};
  if (stretched) range = used_range(pixels, std::min(info.channels, 3U));

  // Fine enough that every sRGB code comes back as itself.
  constexpr size_t kCurveSteps = 8191;
  std::vector<uint8_t> curve(kCurveSteps + 1);
  for (size_t i = 0; i <= kCurveSteps; ++i) {
    const float share = static_cast<float>(i) / kCurveSteps;
    curve[i] = share_to_byte(encoded ? linear_to_srgb(share) : share);
  }
  const float steps_per_unit = kCurveSteps / (range.white - range.black);
  std::vector<uint8_t> picture(size_t{4} * pixels.width * pixels.height);
  for_each_texel(pixels, [&](size_t index, const std::array<float, 4>& texel) {
    for (size_t c = 0; c < 3; ++c) {
      const float step = (texel[info.channels == 1 ? 0 : c] - range.black) * steps_per_unit + 0.5F;
      picture[4 * index + c] = curve[step > 0 ? size_t(std::min<float>(step, kCurveSteps)) : 0];
    }
    picture[4 * index + 3] = stretched ? 255 : share_to_byte(texel[3]);
  });
  return picture;
}

}  // namespace

std::vector<uint8_t> to_picture(const Pixels& pixels) {
  if (!format_info(pixels.format).compressed()) return uncompressed_picture(pixels);
  const VkFormat format = decompressed_format(pixels.format);
  std::vector<std::byte> texels(
      level_bytes(format, VK_IMAGE_ASPECT_COLOR_BIT, {pixels.width, pixels.height, 1}));
  decompress(pixels, texels);
  return uncompressed_picture({texels, format, pixels.width, pixels.height});
}

}  // namespace tilecast
