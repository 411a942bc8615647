#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>

namespace tilecast::shader {

// What shaders have written, kept apart from the data that they were given.
class Overlay {
 public:
  // `buffer` is a BufferBinding::id, and offsets count from the start of that buffer.
  void write(uint32_t buffer, uint64_t offset_bytes, std::span<const std::byte> bytes);

  // Replaces those of the bytes that have been written.
  void patch(uint32_t buffer, uint64_t offset_bytes, std::span<std::byte> bytes) const;

  // The same for the texels of a TextureView::id, which are kept as the shader gave them.
  using Texel = std::array<uint32_t, 4>;
  using TexelPosition = std::array<uint32_t, 3>;
  void write_texel(uint32_t image, TexelPosition position, const Texel& texel);
  void patch_texel(uint32_t image, TexelPosition position, Texel& texel) const;

  bool empty() const { return lines_.empty(); }
  void clear() { lines_.clear(); }

 private:
  static constexpr size_t kLineBytes = 64;

  struct Key {
    uint64_t resource = 0;
    uint64_t line = 0;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    size_t operator()(const Key& key) const { return key.line ^ key.resource << 28; }
  };
  struct Line {
    std::array<std::byte, kLineBytes> bytes{};
    uint64_t written = 0;  // a bit for each byte
  };

  void write_bytes(uint64_t resource, uint64_t offset_bytes, std::span<const std::byte> bytes);
  void patch_bytes(uint64_t resource, uint64_t offset_bytes, std::span<std::byte> bytes) const;

  std::unordered_map<Key, Line, KeyHash> lines_;
};

}  // namespace tilecast::shader
