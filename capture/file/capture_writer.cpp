#include "capture/file/capture_writer.h"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "base/partial_file.h"
#include "capture/file/blob_ids.h"
#include "capture/file/capture_limits.h"
#include "capture/file/chunks.h"
#include "capture/file/records.h"

namespace tilecast {
namespace {

// Reading a blob in place is several times faster than unpacking it, so one is packed only if
// that makes it this many times smaller, and never if it is as small as a page. Chunks that the
// file holds already are mostly only copied, so for them a smaller gain will do.
constexpr uint64_t kWorthwhileRatio = 4;
constexpr uint64_t kWorthwhileSharedRatio = 2;
constexpr uint64_t kSmallBlobBytes = 4096;

// The first frame, which is often the only one, may grow by this much to be read in place.
constexpr uint64_t kSpareBytes = 64 * capture_limits::kMiB;

std::span<const std::byte> chunk_of(std::span<const std::byte> blob, size_t chunk) {
  const std::span<const std::byte> rest = blob.subspan(chunk * tcap::kChunkBytes);
  return rest.first(std::min<uint64_t>(rest.size(), tcap::kChunkBytes));
}

}  // namespace

struct CaptureWriter::Output {
  // What the compressor gave for each chunk that the file lacks.
  using PackedChunks = std::map<tcap::ContentHash, std::vector<std::byte>>;

  explicit Output(const std::filesystem::path& path) : file(path) {}

  tcap::Chunk store(std::span<const std::byte> bytes, std::span<const std::byte> packed) {
    const std::span<const std::byte> stored = packed.empty() ? bytes : packed;
    capture_limits::kFileBytes.check(file.size_bytes() + stored.size());
    const tcap::Chunk chunk{file.size_bytes(), tcap::checksum(stored),
                            static_cast<uint32_t>(stored.size()),
                            static_cast<uint32_t>(bytes.size())};
    file.append(stored);
    return chunk;
  }

  tcap::Chunk store_record(std::span<const std::byte> bytes) {
    capture_limits::kStructureBytes.check(bytes.size());
    return store(bytes, compressor.compress(bytes));
  }

  // Nothing if the blob is better stored as it is.
  std::optional<PackedChunks> pack(std::span<const std::byte> bytes,
                                   std::span<const tcap::ContentHash> hashes) {
    if (bytes.size() <= kSmallBlobBytes) return std::nullopt;
    const bool shares_chunks = std::ranges::any_of(
        hashes, [&](const tcap::ContentHash& hash) { return chunks.contains(hash); });
    const uint64_t ratio = shares_chunks ? kWorthwhileSharedRatio : kWorthwhileRatio;
    PackedChunks packed;
    uint64_t stored_bytes = 0;
    for (size_t i = 0; i < hashes.size(); ++i) {
      if (chunks.contains(hashes[i]) || packed.contains(hashes[i])) continue;
      const std::span<const std::byte> chunk = chunk_of(bytes, i);
      std::vector<std::byte>& compressed = packed[hashes[i]] = compressor.compress(chunk);
      if (compressed.size() * kWorthwhileSharedRatio > chunk.size())
        compressed = std::vector<std::byte>();
      stored_bytes += compressed.empty() ? chunk.size() : compressed.size();
      if (stored_bytes * ratio > bytes.size()) return std::nullopt;
    }
    const uint64_t saved_bytes = bytes.size() - stored_bytes;
    if (saved_bytes > spare_bytes) return packed;
    spare_bytes -= saved_bytes;
    return std::nullopt;
  }

  std::vector<tcap::Chunk> store_blob(std::span<const std::byte> bytes,
                                      std::span<const tcap::ContentHash> hashes) {
    const std::optional<PackedChunks> packed = pack(bytes, hashes);
    file.align(tcap::kBlobAlignment);
    std::vector<tcap::Chunk> blob;
    for (size_t i = 0; i < hashes.size(); ++i) {
      if (!packed) {
        chunks[hashes[i]] = store(chunk_of(bytes, i), {});
      } else if (!chunks.contains(hashes[i])) {
        chunks[hashes[i]] = store(chunk_of(bytes, i), packed->at(hashes[i]));
      }
      blob.push_back(chunks.at(hashes[i]));
    }
    return blob;
  }

  PartialFile file;
  tcap::Compressor compressor;
  std::map<tcap::ContentHash, tcap::Chunk> chunks;
  std::map<tcap::ContentHash, BlobId> blob_by_hash;
  std::vector<std::vector<tcap::Chunk>> blobs;
  tcap::Index index;
  uint64_t spare_bytes = kSpareBytes;
};

CaptureWriter::CaptureWriter(const std::filesystem::path& path)
    : output_(std::make_unique<Output>(path)) {
  const tcap::Header header;
  output_->file.append(std::as_bytes(std::span(&header, 1)));
}

CaptureWriter::~CaptureWriter() = default;

void CaptureWriter::check_writable(const std::filesystem::path& path) {
  const PartialFile trial(path);
}

BlobId CaptureWriter::add_blob(std::span<const std::byte> bytes) {
  capture_limits::kBlobBytes.check(bytes.size());
  std::vector<tcap::ContentHash> hashes(tcap::chunk_count(bytes.size()));
  for (size_t i = 0; i < hashes.size(); ++i) hashes[i] = tcap::content_hash(chunk_of(bytes, i));
  const tcap::ContentHash hash = tcap::content_hash(std::as_bytes(std::span(hashes)));
  if (!output_->blob_by_hash.contains(hash)) {
    output_->blobs.push_back(output_->store_blob(bytes, hashes));
    output_->blob_by_hash[hash] = static_cast<BlobId>(output_->blobs.size() - 1);
  }
  return output_->blob_by_hash.at(hash);
}

void CaptureWriter::add_frame(const Frame& frame) {
  capture_limits::kFrames.check(output_->index.frames.size() + 1);
  tcap::FrameRecord record{.frame = frame};
  for (const BlobId id : tcap::blob_ids(frame)) {
    uint32_t size_bytes = 0;
    for (const tcap::Chunk& chunk : output_->blobs.at(id)) {
      record.blob_table.chunks.push_back(chunk);
      size_bytes += chunk.size_bytes;
    }
    record.blob_table.blobs.push_back({id, size_bytes});
  }
  output_->index.frames.push_back(output_->store_record(tcap::encode(record)));
  output_->spare_bytes = 0;
}

void CaptureWriter::finish() {
  const tcap::Footer footer{.index = output_->store_record(tcap::encode(output_->index))};
  output_->file.append(std::as_bytes(std::span(&footer, 1)));
  output_->file.commit();
}

}  // namespace tilecast
