#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace tilecast {

// Names an immutable run of bytes: a shader, or one version of a resource's contents.
using BlobId = uint32_t;
inline constexpr BlobId kNoBlob = ~BlobId{0};

// Safe to read from several threads. Spans are aligned like the offset, up to 16 bytes, and stay
// valid as long as the source.
class BlobSource {
 public:
  virtual ~BlobSource() = default;

  // Zero for kNoBlob.
  virtual uint64_t size_bytes(BlobId blob) const = 0;

  // The part of the range that lies inside the blob. A file unpacks only what is asked for, and
  // throws InputError if that is damaged. Parts of one blob are contiguous in memory.
  virtual std::span<const std::byte> read(BlobId blob, uint64_t offset_bytes,
                                          uint64_t size_bytes) const = 0;

  std::span<const std::byte> read_all(BlobId blob) const { return read(blob, 0, size_bytes(blob)); }
};

// Blobs of a frame that is built or edited in memory.
class MemoryBlobs final : public BlobSource {
 public:
  BlobId add(std::span<const std::byte> bytes);

  uint64_t size_bytes(BlobId blob) const override;
  std::span<const std::byte> read(BlobId blob, uint64_t offset_bytes,
                                  uint64_t size_bytes) const override;

 private:
  std::deque<std::vector<std::byte>> blobs_;
};

}  // namespace tilecast
