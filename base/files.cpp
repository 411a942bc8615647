#include "base/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "base/error.h"

namespace tilecast {
namespace {

constexpr std::uintmax_t kMaxFileBytes = 1U << 30;

std::string random_suffix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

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
  // A device or a pipe, such as standard output, must be written to and not replaced.
  std::error_code error;
  const bool in_place = std::filesystem::is_other(path, error);
  const std::filesystem::path written = in_place ? path : partial_path(path);
  std::ofstream file(written, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  error = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!error && !in_place) std::filesystem::rename(written, path, error);
  if (!error) return;
  const std::string cause = error.message();
  if (!in_place) std::filesystem::remove(written, error);
  throw InputError(fmt::format("cannot write {}: {}", path.string(), cause));
}

std::filesystem::path partial_path(const std::filesystem::path& path) {
  return path.string() + "." + random_suffix() + ".partial";
}

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() / ("tilecast-" + random_suffix())) {
  std::filesystem::create_directory(path_);
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace tilecast
