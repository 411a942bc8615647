#include "capture/layer/contents/blob_store.h"

#include <algorithm>

#include "capture/file/capture_file.h"

namespace tilecast::layer {

CaptureWriter& BlobStore::writer() {
  if (writer_) return *writer_;
  writer_.emplace(path_);
  if (blob_count_ > 0) {
    const Frame finished = CaptureFile(path_).frame(0);
    for (BlobId blob = 0; blob < blob_count_; ++blob) {
      writer_->add_blob(finished.blobs->read_all(blob));
    }
  }
  return *writer_;
}

BlobId BlobStore::add_blob(std::span<const std::byte> bytes) {
  const BlobId blob = writer().add_blob(bytes);
  if (blob != kNoBlob) blob_count_ = std::max(blob_count_, blob + 1);
  return blob;
}

void BlobStore::finish() {
  writer().finish();
  writer_.reset();
}

}  // namespace tilecast::layer
