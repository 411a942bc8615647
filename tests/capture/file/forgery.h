#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "capture/file/chunks.h"
#include "capture/file/records.h"

namespace tilecast {

// Makes files whose checksums are right and whose contents no writer would give.
class Forgery {
 public:
  Forgery() { append(tcap::Header{}); }

  tcap::Chunk add(const std::vector<std::byte>& contents) {
    const std::vector<std::byte> packed = tcap::Compressor().compress(contents);
    const std::vector<std::byte>& stored = packed.empty() ? contents : packed;
    const tcap::Chunk chunk{bytes_.size(), tcap::checksum(stored),
                            static_cast<uint32_t>(stored.size()),
                            static_cast<uint32_t>(contents.size())};
    bytes_.append(reinterpret_cast<const char*>(stored.data()), stored.size());
    return chunk;
  }

  std::string with_frame(const tcap::Chunk& frame) {
    append(tcap::Footer{.index = add(tcap::encode(tcap::Index{{frame}}))});
    return bytes_;
  }

  // A frame whose one shader is blob 0.
  std::string with_blobs(const tcap::BlobTable& table) {
    return with_frame(add(tcap::encode(tcap::FrameRecord{{.shaders = {{.spirv = 0}}}, table})));
  }

  // A small file that unpacks to so many blobs of zeros, of 1 GiB each.
  std::string with_gibibytes(uint32_t count) {
    constexpr uint32_t kBlobBytes = 1U << 30;
    tcap::BlobTable table;
    for (BlobId id = 0; id < count; ++id) table.blobs.push_back({id, kBlobBytes});
    table.chunks.assign(count * tcap::chunk_count(kBlobBytes),
                        add(std::vector<std::byte>(tcap::kChunkBytes)));
    return with_blobs(table);
  }

 private:
  template <typename Record>
  void append(const Record& record) {
    bytes_.append(reinterpret_cast<const char*>(&record), sizeof record);
  }

  std::string bytes_;
};

}  // namespace tilecast
