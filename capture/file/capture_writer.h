// Writing .tcap files.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "capture/frame/frame.h"

namespace tilecast {

// Nothing appears at the path, and an earlier file there stays whole, until finish() succeeds.
// Throws InputError when the file cannot be written.
class CaptureWriter {
 public:
  explicit CaptureWriter(const std::filesystem::path& path);
  ~CaptureWriter();

  // Throws what the constructor would, and leaves nothing behind.
  static void check_writable(const std::filesystem::path& path);

  // Equal bytes get the same id, and parts shared with earlier blobs are stored once.
  BlobId add_blob(std::span<const std::byte> bytes);

  // The frame's blob ids are those of add_blob(); its `blobs` member is not used.
  void add_frame(const Frame& frame);

  void finish();

 private:
  struct Output;
  std::unique_ptr<Output> output_;
};

}  // namespace tilecast
