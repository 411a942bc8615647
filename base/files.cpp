#include "base/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.h"
#include "base/partial_file.h"

namespace tilecast {
namespace {

constexpr std::uintmax_t kMaxFileBytes = 1U << 30;

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  std::error_code error;
  const std::uintmax_t size_bytes = std::filesystem::file_size(path, error);
  if (error == std::errc::not_supported) throw refusal("it is not a regular file");
  if (error) throw refusal(error.message());
  if (size_bytes > kMaxFileBytes) throw refusal("it is larger than the limit of 1 GiB");
  std::string bytes(size_bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size_bytes))) {
    throw refusal(std::strerror(errno));
  }
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  // Opened again, a redirected stream would have two positions, and one would write over the other.
  if (std::FILE* stream = standard_stream_at(path)) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size())
      refuse_to_write(path, std::strerror(errno));
    return;
  }
  // A device or a pipe must be written to and not replaced.
  if (std::error_code ignored; is_other(path, ignored)) {
    std::ofstream stream(path, std::ios::binary | std::ios::app);
    if (!(stream << bytes << std::flush)) refuse_to_write(path, std::strerror(errno));
    return;
  }
  PartialFile file(path);
  file.append(std::as_bytes(std::span(bytes)));
  file.commit();
}

std::FILE* standard_stream_at(const std::filesystem::path& path) {
  std::error_code ignored;
  if (equivalent(path, "/dev/stdout", ignored)) return stdout;
  return equivalent(path, "/dev/stderr", ignored) ? stderr : nullptr;
}

void refuse_to_write(const std::filesystem::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot write {}: {}", path.string(), cause));
}

}  // namespace tilecast
