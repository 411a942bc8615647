#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "capture/file/layout.h"
#include "capture/file/mapped_file.h"

namespace tilecast::tcap {

// The blobs of one frame. A chunk is checked, and unpacked if need be, when it is first read. A
// blob that lies in the file whole and uncompressed is read in place.
class FileBlobs final : public BlobSource {
 public:
  // Throws InputError for a table that is inconsistent or past a limit. `error_prefix` starts the
  // messages of read().
  FileBlobs(Mapping file, BlobTable table, std::string error_prefix);

  bool contains(BlobId blob) const { return find(blob) != nullptr; }

  uint64_t size_bytes(BlobId blob) const override;
  std::span<const std::byte> read(BlobId blob, uint64_t offset_bytes,
                                  uint64_t size_bytes) const override;

 private:
  struct Blob {
    uint64_t size_bytes = 0;
    size_t first_chunk = 0;
    const std::byte* in_place = nullptr;
    mutable std::once_flag allocated;
    mutable std::unique_ptr<std::byte[]> unpacked;  // pages that no read asks for stay untouched
  };

  const Blob* find(BlobId id) const;
  void make_ready(const Blob& blob, size_t chunk_in_blob) const;

  static constexpr size_t kLockCount = 61;

  Mapping file_;
  BlobTable table_;
  std::string error_prefix_;
  std::vector<Blob> blobs_;
  mutable std::vector<std::atomic<bool>> chunk_ready_;
  mutable std::array<std::mutex, kLockCount> chunk_locks_;
};

}  // namespace tilecast::tcap
