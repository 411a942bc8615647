#include "base/partial_file.h"

#include <sys/resource.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "base/error.h"

namespace tilecast {
namespace {

// Absolute, because a captured program may change its working folder while the file grows.
std::filesystem::path file_to_replace(const std::filesystem::path& path) {
  if (path.empty()) throw InputError("the output needs a file name");
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (exists(status) && !is_regular_file(status)) refuse_to_write(path, "it is not a regular file");
  if (!exists(status) && is_symlink(path, error)) refuse_to_write(path, "it is a link to nothing");
  if (standard_stream_at(path) != nullptr)
    refuse_to_write(path, "messages are being written to it");
  std::filesystem::path resolved = weakly_canonical(absolute(path), error);
  if (error) refuse_to_write(path, error.message());
  return resolved;
}

}  // namespace

PartialFile::PartialFile(const std::filesystem::path& destination)
    : destination_(file_to_replace(destination)),
      folder_(destination_),
      stream_(path(), std::ios::binary),
      most_bytes_(largest_file_bytes()) {
  if (!stream_) refuse_to_write(destination_, std::strerror(errno));
}

void PartialFile::append(std::span<const std::byte> bytes) {
  if (size_bytes_ + bytes.size() > most_bytes_) {
    stream_.setstate(std::ios::badbit);
    refuse_to_write(destination_, std::strerror(EFBIG));
  }
  stream_.write(reinterpret_cast<const char*>(bytes.data()),
                static_cast<std::streamsize>(bytes.size()));
  if (!stream_) refuse_to_write(destination_, std::strerror(errno));
  size_bytes_ += bytes.size();
}

void PartialFile::align(uint64_t alignment_bytes) {
  append(
      std::vector<std::byte>((alignment_bytes - size_bytes_ % alignment_bytes) % alignment_bytes));
}

void PartialFile::commit() {
  stream_.close();
  if (!stream_) refuse_to_write(destination_, std::strerror(errno));
  std::error_code error;
  const std::filesystem::file_status earlier = status(destination_, error);
  if (exists(earlier)) permissions(path(), earlier.permissions(), error);
  rename(path(), destination_, error);
  if (error) refuse_to_write(destination_, error.message());
}

void remove_partial_files(const std::filesystem::path& destination) {
  TemporaryFolder::remove_abandoned(file_to_replace(destination));
}

uint64_t largest_file_bytes() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
}

}  // namespace tilecast
