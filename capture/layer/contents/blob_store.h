#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "capture/file/capture_writer.h"

namespace tilecast::layer {

// The capture's file. It is made when first written, and may be added to after it is finished,
// because nothing tells that a program which never presents has done its last work.
class BlobStore {
 public:
  explicit BlobStore(std::filesystem::path path) : path_(std::move(path)) {}

  BlobId add_blob(std::span<const std::byte> bytes);
  void add_frame(const Frame& frame) { writer().add_frame(frame); }

  // Afterwards the blobs keep their ids, but the frames must be added again.
  void finish();

 private:
  CaptureWriter& writer();

  std::filesystem::path path_;
  std::optional<CaptureWriter> writer_;
  BlobId blob_count_ = 0;
};

}  // namespace tilecast::layer
