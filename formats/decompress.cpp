#include "formats/decompress.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "formats/compressed/astc.h"
#include "formats/compressed/blocks.h"
#include "formats/format.h"

namespace tilecast {
namespace {

template <class Decode>
void decode_blocks(const Pixels& source, std::byte* texels, Decode decode) {
  const std::byte* block = source.bytes.data();
  constexpr size_t kTexelBytes = sizeof(decode(block)) / kBlockTexels;
  const uint32_t block_bytes = format_info(source.format).block_bytes;
  const size_t row_bytes = source.width * kTexelBytes;
  for (size_t y = 0; y < source.height; y += kBlockSide) {
    const size_t rows = std::min<size_t>(kBlockSide, source.height - y);
    for (size_t x = 0; x < source.width; x += kBlockSide, block += block_bytes) {
      const auto decoded = decode(block);
      const auto copy = [&, corner = texels + y * row_bytes + x * kTexelBytes](size_t width,
                                                                               size_t height) {
        for (size_t row = 0; row < height; ++row) {
          std::memcpy(corner + row * row_bytes, &decoded[row * kBlockSide], width * kTexelBytes);
        }
      };
      const size_t columns = std::min<size_t>(kBlockSide, source.width - x);
      // Constant sizes turn the copies of a whole block into plain stores.
      rows* columns == kBlockTexels ? copy(kBlockSide, kBlockSide) : copy(columns, rows);
    }
  }
}

// Formats of one or two channels, each with eight bytes of its own.
template <class Decode>
void decode_channel_blocks(const Pixels& source, std::byte* texels, Decode decode) {
  if (format_info(source.format).channels == 1) return decode_blocks(source, texels, decode);
  decode_blocks(source, texels, [&](const std::byte* block) {
    const auto red = decode(block);
    const auto green = decode(block + 8);
    Block<std::array<typename decltype(red)::value_type, 2>> pairs;
    for (size_t i = 0; i < kBlockTexels; ++i) pairs[i] = {red[i], green[i]};
    return pairs;
  });
}

void decode_bc_level(const Pixels& source, const FormatInfo& info, std::byte* texels) {
  switch (info.name[2]) {  // the digit after "BC"
    case '1':
      return decode_blocks(source, texels, [&](const std::byte* block) {
        return decode_bc1(block, info.channels == 4);
      });
    case '2':
      return decode_blocks(source, texels, decode_bc2);
    case '3':
      return decode_blocks(source, texels, decode_bc3);
    case '6':
      return decode_blocks(source, texels, [&](const std::byte* block) {
        return decode_bc6h(block, info.kind == NumericKind::kSfloat);
      });
    case '7':
      return decode_blocks(source, texels, decode_bc7);
    default:
      return info.kind == NumericKind::kSnorm
                 ? decode_channel_blocks(source, texels, decode_bc4_signed)
                 : decode_channel_blocks(source, texels, decode_bc4_unsigned);
  }
}

void decode_etc2_level(const Pixels& source, const FormatInfo& info, std::byte* texels) {
  if (info.channels <= 2) {
    return decode_channel_blocks(source, texels, [&](const std::byte* block) {
      return decode_eac(block, info.kind == NumericKind::kSnorm);
    });
  }
  if (info.block_bytes == 16) return decode_blocks(source, texels, decode_etc2_rgba);
  decode_blocks(source, texels,
                [&](const std::byte* block) { return decode_etc2_rgb(block, info.channels == 4); });
}

uint64_t packed_bytes(VkFormat format, const Pixels& pixels) {
  return level_bytes(format, VK_IMAGE_ASPECT_COLOR_BIT, {pixels.width, pixels.height, 1});
}

// The source with zeros for the bytes that it lacks, which `padded` then holds.
Pixels completed(Pixels source, std::vector<std::byte>& padded) {
  const uint64_t size_bytes = packed_bytes(source.format, source);
  if (source.bytes.size() < size_bytes) {
    padded.assign(source.bytes.begin(), source.bytes.end());
    padded.resize(size_bytes);
    source.bytes = padded;
  }
  return source;
}

}  // namespace

VkFormat decompressed_format(VkFormat format) {
  const FormatInfo& info = format_info(format);
  if (!info.compressed()) return format;
  if (info.kind == NumericKind::kUfloat || info.kind == NumericKind::kSfloat) {
    return VK_FORMAT_R16G16B16A16_SFLOAT;
  }
  if (info.channels > 2) return info.srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
  constexpr VkFormat kByWidthChannelsAndSign[2][2][2] = {
      {{VK_FORMAT_R8_UNORM, VK_FORMAT_R8_SNORM}, {VK_FORMAT_R8G8_UNORM, VK_FORMAT_R8G8_SNORM}},
      {{VK_FORMAT_R16_UNORM, VK_FORMAT_R16_SNORM},
       {VK_FORMAT_R16G16_UNORM, VK_FORMAT_R16G16_SNORM}}};
  return kByWidthChannelsAndSign[info.compression == Compression::kEtc2][info.channels - 1]
                                [info.kind == NumericKind::kSnorm];
}

void decompress(const Pixels& source, std::span<std::byte> texels) {
  const uint64_t size_bytes = packed_bytes(decompressed_format(source.format), source);
  if (texels.size() < size_bytes) throw std::length_error("no room for the decompressed texels");
  if (size_bytes == 0) return;
  std::vector<std::byte> padded;
  const Pixels whole = completed(source, padded);
  const FormatInfo& info = format_info(source.format);
  switch (info.compression) {
    case Compression::kBc:
      return decode_bc_level(whole, info, texels.data());
    case Compression::kEtc2:
      return decode_etc2_level(whole, info, texels.data());
    case Compression::kAstc:
      return decode_astc(whole, texels.data());
    case Compression::kPvrtc:
      std::memset(texels.data(), 0xFF, size_bytes);
      return;
    case Compression::kNone:
      std::memcpy(texels.data(), whole.bytes.data(), size_bytes);
  }
}

void decompress_bc3_alpha(const Pixels& source, uint8_t* alphas) {
  std::vector<std::byte> padded;
  decode_blocks(completed(source, padded), reinterpret_cast<std::byte*>(alphas),
                decode_bc4_unsigned);
}

}  // namespace tilecast
