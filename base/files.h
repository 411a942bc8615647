#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilecast {

// The whole of a file. Throws InputError if it cannot be read or is larger than 1 GiB.
std::string read_file(const std::filesystem::path& path);

// Replaces a file in one step, so that a failure or a kill leaves the earlier file as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// A name beside `path` for a file that is renamed to it once complete.
std::filesystem::path partial_path(const std::filesystem::path& path);

// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace tilecast
