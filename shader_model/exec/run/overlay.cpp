#include "shader_model/exec/overlay.h"

#include <algorithm>

#include "base/error.h"

namespace tilecast::shader {
namespace {

constexpr size_t kMaxOverlayLines = 4 << 20;
constexpr uint64_t kImageResource = uint64_t{1} << 32;

uint64_t texel_offset_bytes(Overlay::TexelPosition position) {
  // A texel buffer has only x, which may be the largest.
  return (position[0] + (uint64_t{position[1]} << 28) + (uint64_t{position[2]} << 44)) *
         sizeof(Overlay::Texel);
}

}  // namespace

void Overlay::write(uint32_t buffer, uint64_t offset_bytes, std::span<const std::byte> bytes) {
  write_bytes(buffer, offset_bytes, bytes);
}

void Overlay::patch(uint32_t buffer, uint64_t offset_bytes, std::span<std::byte> bytes) const {
  patch_bytes(buffer, offset_bytes, bytes);
}

void Overlay::write_texel(uint32_t image, TexelPosition position, const Texel& texel) {
  write_bytes(kImageResource | image, texel_offset_bytes(position),
              std::as_bytes(std::span(texel)));
}

void Overlay::patch_texel(uint32_t image, TexelPosition position, Texel& texel) const {
  patch_bytes(kImageResource | image, texel_offset_bytes(position),
              std::as_writable_bytes(std::span(texel)));
}

void Overlay::write_bytes(uint64_t resource, uint64_t offset_bytes,
                          std::span<const std::byte> bytes) {
  if (lines_.size() > kMaxOverlayLines) throw InputError("the shader writes more than 256 MiB");
  while (!bytes.empty()) {
    const size_t start = offset_bytes % kLineBytes;
    const size_t count = std::min(bytes.size(), kLineBytes - start);
    Line& line = lines_[{resource, offset_bytes / kLineBytes}];
    std::copy_n(bytes.begin(), count, line.bytes.begin() + start);
    line.written |= ~uint64_t{0} >> (kLineBytes - count) << start;
    bytes = bytes.subspan(count);
    offset_bytes += count;
  }
}

void Overlay::patch_bytes(uint64_t resource, uint64_t offset_bytes,
                          std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const size_t start = offset_bytes % kLineBytes;
    const size_t count = std::min(bytes.size(), kLineBytes - start);
    const auto found = lines_.find({resource, offset_bytes / kLineBytes});
    for (size_t index = 0; found != lines_.end() && index < count; ++index) {
      const Line& line = found->second;
      if ((line.written >> (start + index) & 1) != 0) bytes[index] = line.bytes[start + index];
    }
    bytes = bytes.subspan(count);
    offset_bytes += count;
  }
}

}  // namespace tilecast::shader
