// Hashing, compressing and unpacking single chunks.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "capture/file/layout.h"

namespace tilecast::tcap {

// Wide enough to stand for the bytes themselves.
using ContentHash = std::array<uint64_t, 2>;

ContentHash content_hash(std::span<const std::byte> bytes);
uint64_t checksum(std::span<const std::byte> bytes);

// Empty if it would not be smaller.
std::vector<std::byte> compress_chunk(std::span<const std::byte> bytes);

// Throws InputError unless the chunk lies inside the file and matches its checksum.
std::span<const std::byte> checked_bytes(std::span<const std::byte> file, const Chunk& chunk);

// Writes chunk.size_bytes bytes. Throws InputError for a damaged chunk.
void unpack_chunk(std::span<const std::byte> file, const Chunk& chunk, std::byte* destination);

}  // namespace tilecast::tcap
