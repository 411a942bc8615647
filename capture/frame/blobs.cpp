#include "capture/frame/blobs.h"

#include <algorithm>

namespace tilecast {

BlobId MemoryBlobs::add(std::span<const std::byte> bytes) {
  blobs_.emplace_back(bytes.begin(), bytes.end());
  return static_cast<BlobId>(blobs_.size() - 1);
}

uint64_t MemoryBlobs::size_bytes(BlobId blob) const {
  return blob < blobs_.size() ? blobs_[blob].size() : 0;
}

std::span<const std::byte> MemoryBlobs::read(BlobId blob, uint64_t offset_bytes,
                                             uint64_t size_bytes) const {
  const uint64_t whole_bytes = this->size_bytes(blob);
  if (offset_bytes >= whole_bytes) return {};
  return {blobs_[blob].data() + offset_bytes, std::min(size_bytes, whole_bytes - offset_bytes)};
}

}  // namespace tilecast
