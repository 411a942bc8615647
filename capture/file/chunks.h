// Hashing, compressing and unpacking single chunks.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "capture/file/layout.h"

struct ZSTD_CCtx_s;  // NOLINT(readability-identifier-naming): zstd names it

namespace tilecast::tcap {

// Wide enough to stand for the bytes themselves.
using ContentHash = std::array<uint64_t, 2>;

ContentHash content_hash(std::span<const std::byte> bytes);
uint64_t checksum(std::span<const std::byte> bytes);

class Compressor {
 public:
  Compressor();

  // Empty if it would not be smaller.
  std::vector<std::byte> compress(std::span<const std::byte> bytes);

 private:
  std::unique_ptr<ZSTD_CCtx_s, size_t (*)(ZSTD_CCtx_s*)> context_;
};

// Throws InputError unless the chunk lies inside the file and matches its checksum.
std::span<const std::byte> checked_bytes(std::span<const std::byte> file, const Chunk& chunk);

// Writes chunk.size_bytes bytes. Throws InputError for a damaged chunk.
void unpack_chunk(std::span<const std::byte> file, const Chunk& chunk, std::byte* destination);

}  // namespace tilecast::tcap
