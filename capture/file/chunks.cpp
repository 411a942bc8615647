#include "capture/file/chunks.h"

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

namespace tilecast::tcap {
namespace {

// Levels below zero leave literals uncoded, which unpacks about twice as fast.
constexpr int kCompressionLevel = -1;

// Making a context costs more than unpacking a chunk, so each thread keeps one.
ZSTD_DCtx* unpacking_context() {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  return context.get();
}

}  // namespace

ContentHash content_hash(std::span<const std::byte> bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

uint64_t checksum(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

Compressor::Compressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
}

std::vector<std::byte> Compressor::compress(std::span<const std::byte> bytes) {
  std::vector<std::byte> packed(bytes.size());
  const size_t packed_bytes = ZSTD_compressCCtx(context_.get(), packed.data(), packed.size(),
                                                bytes.data(), bytes.size(), kCompressionLevel);
  if (ZSTD_isError(packed_bytes) || packed_bytes >= bytes.size()) return {};
  packed.resize(packed_bytes);
  packed.shrink_to_fit();
  return packed;
}

std::span<const std::byte> checked_bytes(std::span<const std::byte> file, const Chunk& chunk) {
  expect_intact(
      chunk.offset_bytes <= file.size() && chunk.stored_bytes <= file.size() - chunk.offset_bytes,
      "a chunk lies outside the file");
  const std::span<const std::byte> stored = file.subspan(chunk.offset_bytes, chunk.stored_bytes);
  expect_intact(checksum(stored) == chunk.checksum, "a checksum does not match");
  return stored;
}

void unpack_chunk(std::span<const std::byte> file, const Chunk& chunk, std::byte* destination) {
  const std::span<const std::byte> stored = checked_bytes(file, chunk);
  if (!chunk.compressed()) {
    std::ranges::copy(stored, destination);
    return;
  }
  const size_t unpacked_bytes = ZSTD_decompressDCtx(unpacking_context(), destination,
                                                    chunk.size_bytes, stored.data(), stored.size());
  expect_intact(unpacked_bytes == chunk.size_bytes, "a chunk does not unpack to its stated size");
}

}  // namespace tilecast::tcap
