#include "capture/file/file_blobs.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "capture/file/capture_limits.h"
#include "capture/file/chunks.h"

namespace tilecast::tcap {
namespace {

// The blob's bytes in the file; null if it must be put together in memory.
const std::byte* find_in_place(std::span<const std::byte> file, std::span<const Chunk> chunks) {
  if (chunks.empty()) return nullptr;
  const uint64_t start = chunks.front().offset_bytes;
  if (start % kBlobAlignment != 0 || start > file.size()) return nullptr;
  uint64_t end = start;
  for (const Chunk& chunk : chunks) {
    if (chunk.compressed() || chunk.offset_bytes != end) return nullptr;
    end += chunk.size_bytes;
  }
  return end <= file.size() ? file.data() + start : nullptr;
}

}  // namespace

FileBlobs::FileBlobs(Mapping file, BlobTable table, std::string error_prefix)
    : file_(std::move(file)),
      table_(std::move(table)),
      error_prefix_(std::move(error_prefix)),
      blobs_(table_.blobs.size()),
      chunk_ready_(table_.chunks.size()) {
  uint64_t total_bytes = 0;
  for (const BlobRecord& record : table_.blobs) {
    capture_limits::kBlobBytes.check(record.size_bytes);
    total_bytes += record.size_bytes;
  }
  capture_limits::kUnpackedBytes.check(total_bytes);

  size_t next_chunk = 0;
  for (size_t i = 0; i < blobs_.size(); ++i) {
    const BlobRecord& record = table_.blobs[i];
    expect_intact(record.id != kNoBlob && (i == 0 || table_.blobs[i - 1].id < record.id),
                  "its blobs are out of order");
    const size_t count = chunk_count(record.size_bytes);
    expect_intact(count <= table_.chunks.size() - next_chunk, "a blob lacks chunks");
    const std::span<const Chunk> chunks = std::span(table_.chunks).subspan(next_chunk, count);
    uint64_t left_bytes = record.size_bytes;
    for (const Chunk& chunk : chunks) {
      expect_intact(chunk.size_bytes == std::min(left_bytes, kChunkBytes) &&
                        chunk.stored_bytes <= chunk.size_bytes,
                    "a chunk has the wrong size");
      left_bytes -= chunk.size_bytes;
    }
    blobs_[i].size_bytes = record.size_bytes;
    blobs_[i].first_chunk = next_chunk;
    blobs_[i].in_place = find_in_place(file_.bytes, chunks);
    next_chunk += count;
  }
}

const FileBlobs::Blob* FileBlobs::find(BlobId id) const {
  // In a file of one frame an id is usually its own place in the table.
  if (id < blobs_.size() && table_.blobs[id].id == id) return &blobs_[id];
  const auto found = std::ranges::lower_bound(table_.blobs, id, {}, &BlobRecord::id);
  if (found == table_.blobs.end() || found->id != id) return nullptr;
  return &blobs_[found - table_.blobs.begin()];
}

uint64_t FileBlobs::size_bytes(BlobId blob) const {
  const Blob* found = find(blob);
  return found != nullptr ? found->size_bytes : 0;
}

std::span<const std::byte> FileBlobs::read(BlobId blob, uint64_t offset_bytes,
                                           uint64_t size_bytes) const {
  const Blob* found = find(blob);
  if (found == nullptr || offset_bytes >= found->size_bytes || size_bytes == 0) return {};
  size_bytes = std::min(size_bytes, found->size_bytes - offset_bytes);
  const size_t end_chunk = chunk_count(offset_bytes + size_bytes);
  for (size_t chunk = offset_bytes / kChunkBytes; chunk < end_chunk; ++chunk) {
    if (!chunk_ready_[found->first_chunk + chunk].load(std::memory_order_acquire)) {
      make_ready(*found, chunk);
    }
  }
  const std::byte* bytes = found->in_place != nullptr ? found->in_place : found->unpacked.get();
  return {bytes + offset_bytes, size_bytes};
}

void FileBlobs::make_ready(const Blob& blob, size_t chunk_in_blob) const {
  const size_t index = blob.first_chunk + chunk_in_blob;
  const std::scoped_lock lock(chunk_locks_[index % kLockCount]);
  if (chunk_ready_[index].load(std::memory_order_relaxed)) return;
  try {
    if (blob.in_place != nullptr) {
      checked_bytes(file_.bytes, table_.chunks[index]);
    } else {
      std::call_once(blob.allocated, [&] {
        blob.unpacked = std::make_unique_for_overwrite<std::byte[]>(blob.size_bytes);
      });
      unpack_chunk(file_.bytes, table_.chunks[index], &blob.unpacked[chunk_in_blob * kChunkBytes]);
    }
  } catch (const InputError& error) {
    throw InputError(error_prefix_ + error.what());
  }
  chunk_ready_[index].store(true, std::memory_order_release);
}

}  // namespace tilecast::tcap
