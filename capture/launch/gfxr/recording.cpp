// The layout is that of GFXReconstruct's framework/format/format.h.
#include "capture/launch/gfxr/recording.h"

#include <array>
#include <cstdint>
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

constexpr std::array<char, 4> kFileMagic{'G', 'F', 'X', 'R'};
constexpr uint64_t kOptionBytes = 8;

std::span<const std::byte> take_bytes(std::span<const std::byte>& rest, uint64_t size_bytes) {
  if (size_bytes > rest.size()) throw InputError("the recording is cut short or damaged");
  const std::span<const std::byte> taken = rest.first(size_bytes);
  rest = rest.subspan(size_bytes);
  return taken;
}

template <typename Value>
Value take(std::span<const std::byte>& rest) {
  Value value;
  std::memcpy(&value, take_bytes(rest, sizeof value).data(), sizeof value);
  return value;
}

}  // namespace

void check_recording(const std::filesystem::path& path) {
  const tcap::Mapping file = tcap::MappableFile(path).map();
  std::span<const std::byte> rest = file.bytes;
  const auto header = rest.size() < sizeof(FileHeader) ? FileHeader{} : take<FileHeader>(rest);
  if (header.magic != kFileMagic) throw InputError("it is not a GFXReconstruct recording");
  take_bytes(rest, header.option_count * kOptionBytes);
  while (!rest.empty()) {
    const auto size_bytes = take<uint64_t>(rest);
    take<uint32_t>(rest);
    take_bytes(rest, size_bytes);
  }
}

}  // namespace tilecast::gfxr
