// The bytes of a .tcap file: a header, chunks, and a footer. See docs/capture-format.md.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "capture/frame/frame.h"

namespace tilecast::tcap {

static_assert(std::endian::native == std::endian::little,
              "records are stored as they are in memory");

// The line endings show up a file that was transferred as text.
inline constexpr std::array<char, 8> kMagic{'T', 'C', 'A', 'P', '\r', '\n', '\x1a', '\n'};

// Rises only when an older reader would misread a file; a new field alone does not need that.
inline constexpr uint32_t kVersion = 1;

inline constexpr uint64_t kChunkBytes = uint64_t{64} * 1024;
inline constexpr uint64_t kBlobAlignment = 16;

struct Header {
  std::array<char, 8> magic = kMagic;
  uint32_t version = kVersion;
};

// A run of the file that is checked and unpacked as one.
struct Chunk {
  uint64_t offset_bytes = 0;
  uint64_t checksum = 0;  // of the stored bytes
  uint32_t stored_bytes = 0;
  uint32_t size_bytes = 0;

  bool compressed() const { return stored_bytes != size_bytes; }
};

struct Footer {
  Chunk index;
  std::array<char, 8> magic = kMagic;
};

struct Index {
  std::vector<Chunk> frames;  // each holds a FrameRecord
};

struct BlobRecord {
  BlobId id = 0;
  uint32_t size_bytes = 0;
};

// Each frame lists the blobs that it uses, so reading one costs the same in a file of any length.
struct BlobTable {
  std::vector<BlobRecord> blobs;  // by rising id
  std::vector<Chunk> chunks;      // of each blob in turn
};

struct FrameRecord {
  Frame frame;
  BlobTable blob_table;
};

constexpr uint64_t chunk_count(uint64_t size_bytes) {
  return (size_bytes + kChunkBytes - 1) / kChunkBytes;
}

// Throws InputError saying that the file is damaged, and how that showed.
[[noreturn]] void throw_damaged(std::string_view sign);

inline void expect_intact(bool condition, std::string_view sign) {
  if (!condition) throw_damaged(sign);
}

}  // namespace tilecast::tcap
