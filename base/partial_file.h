#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

#include "base/files.h"

namespace tilecast {

// A file that grows beside its destination, and replaces that only in commit(). A link stays a
// link, and permissions are kept. A failure throws InputError, and so does every call after it.
class PartialFile {
 public:
  explicit PartialFile(const std::filesystem::path& destination);

  // Where it is until then. Another program may put a file of its own there.
  std::filesystem::path path() const { return folder_.path() / destination_.filename(); }
  uint64_t size_bytes() const { return size_bytes_; }

  void append(std::span<const std::byte> bytes);
  void align(uint64_t alignment_bytes);
  void commit();

 private:
  std::filesystem::path destination_;
  TemporaryFolder folder_;
  std::ofstream stream_;
  uint64_t most_bytes_;
  uint64_t size_bytes_ = 0;
};

// Removes what killed processes have left of their attempts at this destination.
void remove_partial_files(const std::filesystem::path& destination);

// The process's limit (`ulimit -f`). Writing past it would end the process with a signal.
uint64_t largest_file_bytes();

}  // namespace tilecast
