#include "shader_model/texture/tile_decoder.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "formats/decompress.h"
#include "formats/texels.h"

namespace tilecast::shader {
namespace {

// Where the channels of a row of uncompressed texels go.
struct RowTargets {
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t texel_bytes = 0;
  std::array<std::byte*, 4> byte_planes{};
  std::array<uint32_t, 4> byte_offsets{};
  std::array<float*, 4> word_planes{};
};

RowTargets row_targets(const FormatInfo& format, const std::array<std::byte*, 4>& planes) {
  const FormatInfo& plain = format_info(decompressed_format(format.format));
  const uint32_t bytewise = unorm8_channels(format);
  RowTargets targets{plain.format, plain.block_bytes};
  for (size_t c = 0; c < planes.size(); ++c) {
    if ((bytewise >> c & 1) != 0) {
      targets.byte_planes[c] = planes[c];
      targets.byte_offsets[c] = plain.offset_bits[c] / 8;
    } else {
      targets.word_planes[c] = reinterpret_cast<float*>(planes[c]);
    }
  }
  return targets;
}

void pick_bytes(const std::byte* __restrict texels, size_t texel_bytes, size_t offset, size_t count,
                std::byte* __restrict out) {
  if (texel_bytes == 1) {
    std::copy_n(texels, count, out);
  } else if (texel_bytes == 4) {  // as whole words, which the compiler can vectorise
    for (size_t i = 0; i < count; ++i) {
      uint32_t word = 0;
      std::memcpy(&word, texels + 4 * i, sizeof word);
      out[i] = static_cast<std::byte>(word >> (8 * offset));
    }
  } else {
    for (size_t i = 0; i < count; ++i) out[i] = texels[i * texel_bytes + offset];
  }
}

void spread_row(std::span<const std::byte> texels, const RowTargets& targets, size_t first_index,
                size_t count) {
  std::array<float*, 4> words{};
  for (size_t c = 0; c < words.size(); ++c) {
    if (targets.word_planes[c]) words[c] = targets.word_planes[c] + first_index;
    if (!targets.byte_planes[c]) continue;
    std::byte* out = targets.byte_planes[c] + first_index;
    const size_t present = std::min(count, texels.size() / targets.texel_bytes);
    pick_bytes(texels.data(), targets.texel_bytes, targets.byte_offsets[c], present, out);
    std::fill(out + present, out + count, std::byte{0});
  }
  if (words != std::array<float*, 4>{}) decode_texels(texels, targets.format, count, words);
}

}  // namespace

uint32_t unorm8_channels(const FormatInfo& format) {
  const FormatInfo& plain = format_info(decompressed_format(format.format));
  if (plain.kind != NumericKind::kUnorm || plain.bits[0] != 8) return 0;
  return plain.srgb ? 0b1000 : 0b1111;
}

void decode_tile(const Texture::Levels& texture, uint32_t level, const TileBounds& tile,
                 const std::array<std::byte*, 4>& planes) {
  const FormatInfo& format = texture.format();
  const size_t width = texture.shape(level).size[0];
  const size_t height = texture.shape(level).size[1];
  const auto blocks = [](size_t texels, size_t side) { return (texels + side - 1) / side; };
  const size_t first_block = tile.first_x / format.block_width;
  const size_t strip_blocks = blocks(tile.end_x, format.block_width) - first_block;
  const size_t strip_width = strip_blocks * format.block_width;
  const size_t skipped = tile.first_x % format.block_width;

  RowTargets targets = row_targets(format, planes);
  const bool bc3_alpha = format.name.starts_with("BC3") && !planes[0] && !planes[1] && !planes[2];
  if (bc3_alpha) targets = {VK_FORMAT_R8_UNORM, 1, targets.byte_planes};
  const size_t row_bytes = strip_width * targets.texel_bytes;
  std::vector<std::byte> decoded(format.compressed() ? row_bytes * format.block_height : 0);

  // One strip of blocks at a time.
  for (size_t row = tile.first_row; row < static_cast<size_t>(tile.end_row);) {
    const size_t y = row % height;
    const size_t block_row =
        row / height * blocks(height, format.block_height) + y / format.block_height;
    std::span<const std::byte> strip;
    if (texture.view().read) {
      strip = texture.view().read(
          level, (block_row * blocks(width, format.block_width) + first_block) * format.block_bytes,
          strip_blocks * format.block_bytes);
    }
    if (format.compressed()) {
      const Pixels source{strip, format.format, static_cast<uint32_t>(strip_width),
                          format.block_height};
      bc3_alpha ? decompress_bc3_alpha(source, reinterpret_cast<uint8_t*>(decoded.data()))
                : decompress(source, decoded);
      strip = decoded;
    }
    const size_t first = y % format.block_height;
    const size_t rows = std::min({format.block_height - first, height - y, tile.end_row - row});
    for (size_t i = first; i < first + rows; ++i, ++row) {
      const size_t start = std::min(i * row_bytes + skipped * targets.texel_bytes, strip.size());
      spread_row(strip.subspan(start), targets, row * width + tile.first_x,
                 tile.end_x - tile.first_x);
    }
  }
}

}  // namespace tilecast::shader
