// Decoders of one 4x4 block, after the Khronos Data Format Specification 1.3. Texels are in rows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace tilecast {

inline constexpr uint32_t kBlockSide = 4;
inline constexpr uint32_t kBlockTexels = kBlockSide * kBlockSide;

using Rgba8 = std::array<uint8_t, 4>;
using Rgba16 = std::array<uint16_t, 4>;
template <class Texel>
using Block = std::array<Texel, kBlockTexels>;

// Widens a value to 8 bits by repeating its top bits. It has 4 bits or more.
constexpr uint8_t widen_to_8(uint32_t value, uint32_t bits) {
  return static_cast<uint8_t>((value << (8 - bits)) | (value >> (2 * bits - 8)));
}

// `value` has no bits above `bits`, or they are to be dropped.
constexpr int32_t sign_extend(uint32_t value, uint32_t bits) {
  return static_cast<int32_t>(value << (32 - bits)) >> (32 - bits);
}

Block<Rgba8> decode_bc1(const std::byte* block, bool has_alpha);
Block<Rgba8> decode_bc2(const std::byte* block);
Block<Rgba8> decode_bc3(const std::byte* block);
Block<uint8_t> decode_bc4_unsigned(const std::byte* block);  // also the first half of BC3
Block<int8_t> decode_bc4_signed(const std::byte* block);
Block<Rgba16> decode_bc6h(const std::byte* block, bool is_signed);  // as binary16
Block<Rgba8> decode_bc7(const std::byte* block);

Block<Rgba8> decode_etc2_rgb(const std::byte* block, bool punch_through);
Block<Rgba8> decode_etc2_rgba(const std::byte* block);
Block<uint16_t> decode_eac(const std::byte* block, bool is_signed);

}  // namespace tilecast
