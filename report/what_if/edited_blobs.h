#pragma once

#include <memory>

#include "capture/frame/blobs.h"

namespace tilecast::report {

// A frame's blobs, and more that an edit has made.
class EditedBlobs final : public BlobSource {
 public:
  explicit EditedBlobs(std::shared_ptr<const BlobSource> original);

  BlobId add(std::span<const std::byte> bytes);

  uint64_t size_bytes(BlobId blob) const override;
  std::span<const std::byte> read(BlobId blob, uint64_t offset_bytes,
                                  uint64_t size_bytes) const override;

 private:
  std::shared_ptr<const BlobSource> original_;
  MemoryBlobs added_;
};

}  // namespace tilecast::report
