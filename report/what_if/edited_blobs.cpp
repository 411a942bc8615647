#include "report/what_if/edited_blobs.h"

#include <utility>

namespace tilecast::report {
namespace {

// No file holds this many blobs.
constexpr BlobId kFirstAddedBlob = BlobId{1} << 31;

bool is_added(BlobId blob) { return blob != kNoBlob && blob >= kFirstAddedBlob; }

}  // namespace

EditedBlobs::EditedBlobs(std::shared_ptr<const BlobSource> original)
    : original_(std::move(original)) {}

BlobId EditedBlobs::add(std::span<const std::byte> bytes) {
  return kFirstAddedBlob + added_.add(bytes);
}

uint64_t EditedBlobs::size_bytes(BlobId blob) const {
  return is_added(blob) ? added_.size_bytes(blob - kFirstAddedBlob) : original_->size_bytes(blob);
}

std::span<const std::byte> EditedBlobs::read(BlobId blob, uint64_t offset_bytes,
                                             uint64_t size_bytes) const {
  return is_added(blob) ? added_.read(blob - kFirstAddedBlob, offset_bytes, size_bytes)
                        : original_->read(blob, offset_bytes, size_bytes);
}

}  // namespace tilecast::report
