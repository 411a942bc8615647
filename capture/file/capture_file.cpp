#include "capture/file/capture_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "base/error.h"
#include "capture/file/blob_ids.h"
#include "capture/file/capture_limits.h"
#include "capture/file/chunks.h"
#include "capture/file/file_blobs.h"
#include "capture/file/mapped_file.h"
#include "capture/file/records.h"
#include "capture/file/validate.h"

namespace tilecast {
namespace {

// Tells foreign, newer and cut files apart, and finds the index of any other.
tcap::Chunk find_index(std::span<const std::byte> file) {
  if (std::memcmp(file.data(), tcap::kMagic.data(), std::min(file.size(), tcap::kMagic.size())) !=
      0) {
    throw InputError("it is not a tilecast capture");
  }
  constexpr const char* kCut = "the capture is cut short, or its end is damaged";
  tcap::Header header;
  tcap::Footer footer;
  if (file.size() < sizeof header + sizeof footer) throw InputError(kCut);
  std::memcpy(&header, file.data(), sizeof header);
  std::memcpy(&footer, file.last(sizeof footer).data(), sizeof footer);
  tcap::expect_intact(header.version != 0, "its version is zero");
  if (header.version > tcap::kVersion) {
    throw InputError(fmt::format(
        "it is from a newer tilecast (format version {}; this one reads up to {}), so upgrade",
        header.version, tcap::kVersion));
  }
  if (footer.magic != tcap::kMagic) throw InputError(kCut);
  return footer.index;
}

template <typename Decode>
auto read_record(std::span<const std::byte> file, const tcap::Chunk& chunk, Decode decode) {
  capture_limits::kStructureBytes.check(chunk.size_bytes);
  const auto bytes = std::make_unique_for_overwrite<std::byte[]>(chunk.size_bytes);
  tcap::unpack_chunk(file, chunk, bytes.get());
  return decode({bytes.get(), chunk.size_bytes});
}

std::string read_error_prefix(const std::filesystem::path& path) {
  return fmt::format("cannot read {}: ", path.string());
}

}  // namespace

struct CaptureFile::Contents {
  explicit Contents(const std::filesystem::path& path)
      : error_prefix(read_error_prefix(path)), file(path) {
    const tcap::Mapping mapping = file.map();
    index = read_record(mapping.bytes, find_index(mapping.bytes), tcap::decode_index);
    capture_limits::kFrames.check(index.frames.size());
    if (index.frames.empty()) throw InputError("it holds no frame");
  }

  std::string error_prefix;
  tcap::MappableFile file;
  tcap::Index index;
};

CaptureFile::CaptureFile(const std::filesystem::path& path) try
    : contents_(std::make_shared<Contents>(path)) {
} catch (const InputError& error) {
  throw InputError(read_error_prefix(path) + error.what());
}

size_t CaptureFile::frame_count() const { return contents_->index.frames.size(); }

Frame CaptureFile::frame(size_t index) const try {
  if (index >= frame_count()) {
    throw InputError(fmt::format("it has no frame at place {} of {}", index + 1, frame_count()));
  }
  tcap::Mapping mapping = contents_->file.map();
  tcap::FrameRecord record =
      read_record(mapping.bytes, contents_->index.frames[index], tcap::decode_frame_record);
  const auto blobs = std::make_shared<tcap::FileBlobs>(
      std::move(mapping), std::move(record.blob_table), contents_->error_prefix);
  for (const BlobId blob : tcap::blob_ids(record.frame)) {
    tcap::expect_intact(blobs->contains(blob), "a blob is missing");
  }
  record.frame.blobs = blobs;
  validate_frame(record.frame);
  return std::move(record.frame);
} catch (const InputError& error) {
  throw InputError(contents_->error_prefix + error.what());
}

}  // namespace tilecast
