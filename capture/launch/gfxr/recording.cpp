// The layout and the ids are those of GFXReconstruct's format.h and api_call_id.h.
#include "capture/launch/gfxr/recording.h"

#include <array>
#include <cstring>
#include <span>

#include "base/error.h"
#include "capture/file/mapped_file.h"

namespace tilecast::gfxr {
namespace {

struct FileHeader {
  std::array<char, 4> magic;
  uint32_t major_version;
  uint32_t minor_version;
  uint32_t option_count;
};

// Every block's contents start with an id, which its size includes.
struct BlockStart {
  uint64_t size_bytes;
  uint32_t type;
  uint32_t id;
};

constexpr std::array<char, 4> kFileMagic{'G', 'F', 'X', 'R'};
constexpr uint64_t kOptionBytes = 8;
constexpr uint64_t kBlockHeaderBytes = 12;
constexpr uint32_t kCompressedBit = 1U << 31;
constexpr uint32_t kStateMarkerBlock = 2;
constexpr uint32_t kCallBlock = 4;

// Calls are numbered in the order of their addition.
constexpr uint32_t kLastCallBeforeVersion1 = 0x1'12b3;
constexpr uint32_t kFrameBoundaryCall = 0x1'12dc;  // draws nothing
constexpr uint32_t kLastVulkanId = 0x1'ffff;

bool is_newer_call(const BlockStart& block) {
  return (block.type & ~kCompressedBit) == kCallBlock && block.id > kLastCallBeforeVersion1 &&
         block.id <= kLastVulkanId && block.id != kFrameBoundaryCall;
}

// All zeros if the bytes are too few.
template <typename Record>
Record record_at(std::span<const std::byte> bytes, uint64_t offset) {
  Record record{};
  if (offset + sizeof record <= bytes.size()) std::memcpy(&record, &bytes[offset], sizeof record);
  return record;
}

}  // namespace

Recording inspect_recording(const std::filesystem::path& path) {
  const tcap::Mapping file = tcap::MappableFile(path).map();
  const auto header = record_at<FileHeader>(file.bytes, 0);
  if (header.magic != kFileMagic) throw InputError("it is not a GFXReconstruct recording");
  Recording recording;
  uint64_t offset = sizeof header + header.option_count * kOptionBytes;
  while (offset < file.bytes.size()) {
    const auto block = record_at<BlockStart>(file.bytes, offset);
    if (block.size_bytes == 0 || block.size_bytes > file.bytes.size()) break;
    if (block.type == kStateMarkerBlock) recording.trimmed = true;
    if (is_newer_call(block)) recording.newer_call = block.id;
    offset += kBlockHeaderBytes + block.size_bytes;
  }
  recording.cut_short = offset != file.bytes.size();
  return recording;
}

}  // namespace tilecast::gfxr
