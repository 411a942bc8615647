#include "tests/fuzz/capture/packed_capture.h"

#include <cstring>

#include "capture/file/chunks.h"
#include "capture/file/file_blobs.h"
#include "capture/file/records.h"

namespace tilecast::fuzz {

BlobId OpenCapture::add(Bytes blob) {
  blobs.push_back(std::move(blob));
  return blobs.size() - 1;
}

// The record comes last, followed by its offset.
Bytes pack(const OpenCapture& capture) {
  Bytes packed;
  tcap::FrameRecord record{capture.frame};
  tcap::BlobTable& table = record.blob_table;
  for (const Bytes& blob : capture.blobs) {
    table.blobs.push_back(
        {static_cast<BlobId>(table.blobs.size()), static_cast<uint32_t>(blob.size())});
    for (size_t start = 0; start < blob.size(); start += tcap::kChunkBytes) {
      const auto size = static_cast<uint32_t>(std::min(blob.size() - start, tcap::kChunkBytes));
      table.chunks.push_back({packed.size() + start, 0, size, size});
    }
    packed.insert(packed.end(), blob.begin(), blob.end());
  }
  const uint32_t record_offset[] = {static_cast<uint32_t>(packed.size())};
  for (const Bytes& part : {tcap::encode(record), bytes_of(record_offset)}) {
    packed.insert(packed.end(), part.begin(), part.end());
  }
  return packed;
}

OpenCapture unpack(ByteSpan input) {
  uint32_t record_offset = 0;
  tcap::expect_intact(input.size() >= sizeof record_offset, "it is too short");
  std::memcpy(&record_offset, input.last(sizeof record_offset).data(), sizeof record_offset);
  tcap::expect_intact(record_offset <= input.size(), "it has no record");
  tcap::FrameRecord record = tcap::decode_frame_record(bytes_of(input.subspan(record_offset)));
  for (tcap::Chunk& chunk : record.blob_table.chunks) {
    const ByteSpan rest = input.subspan(std::min(chunk.offset_bytes, input.size()));
    chunk.checksum = tcap::checksum(rest.first(std::min<size_t>(chunk.stored_bytes, rest.size())));
  }
  const size_t count = record.blob_table.blobs.size();
  const tcap::FileBlobs blobs({.bytes = input}, std::move(record.blob_table), "");
  OpenCapture capture{std::move(record.frame)};
  for (BlobId id = 0; id < count; ++id) capture.add(bytes_of(blobs.read_all(id)));
  return capture;
}

}  // namespace tilecast::fuzz
