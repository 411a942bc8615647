#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace tilecast {

// The whole of a file. Throws InputError if it cannot be read or is larger than 1 GiB.
std::string read_file(const std::filesystem::path& path);

// Replaces a file in one step, so that a failure or a kill leaves the earlier file as it was.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Null unless standard output or standard error has been redirected to this file.
std::FILE* standard_stream_at(const std::filesystem::path& path);

[[noreturn]] void refuse_to_write(const std::filesystem::path& path, std::string_view cause);

// A new, empty folder that is removed with this object or, if the process is killed, by the next
// one that is made in the same place.
class TemporaryFolder {
 public:
  TemporaryFolder();
  // Named BESIDE.RANDOM.partial, of which the first is an absolute path.
  explicit TemporaryFolder(const std::filesystem::path& beside);
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  static void remove_abandoned(const std::filesystem::path& beside);

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace tilecast
