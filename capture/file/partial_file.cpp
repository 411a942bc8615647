#include "capture/file/partial_file.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace tilecast::tcap {
namespace {

// The captured program may change its working folder while the file grows.
std::filesystem::path resolved(const std::filesystem::path& path) {
  if (path.empty()) throw InputError("the capture needs a file name");
  return absolute(path);
}

// Writing past this would end the process with a signal.
uint64_t largest_file_bytes() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &limit);
  return limit.rlim_cur;
}

}  // namespace

PartialFile::PartialFile(const std::filesystem::path& destination)
    : destination_(resolved(destination)),
      path_(partial_path(destination_)),
      most_bytes_(largest_file_bytes()) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(destination_, ignored);
  if (exists(status) && !is_regular_file(status)) fail("it is not a regular file");
  stream_.open(path_, std::ios::binary);
  if (!stream_) fail(std::strerror(errno));
}

PartialFile::~PartialFile() {
  stream_.close();
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

void PartialFile::append(std::span<const std::byte> bytes) {
  if (size_bytes_ + bytes.size() > most_bytes_) {
    stream_.setstate(std::ios::badbit);
    fail(std::strerror(EFBIG));
  }
  stream_.write(reinterpret_cast<const char*>(bytes.data()),
                static_cast<std::streamsize>(bytes.size()));
  if (!stream_) fail(std::strerror(errno));
  size_bytes_ += bytes.size();
}

void PartialFile::align(uint64_t alignment_bytes) {
  append(
      std::vector<std::byte>((alignment_bytes - size_bytes_ % alignment_bytes) % alignment_bytes));
}

void PartialFile::commit() {
  stream_.close();
  if (!stream_) fail(std::strerror(errno));
  std::error_code error;
  std::filesystem::rename(path_, destination_, error);
  if (error) fail(error.message());
}

void PartialFile::fail(std::string_view cause) const {
  throw InputError(fmt::format("cannot write {}: {}", destination_.string(), cause));
}

}  // namespace tilecast::tcap
