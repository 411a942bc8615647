// Read-only mapping of a file, through POSIX.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

namespace tilecast::tcap {

struct Mapping {
  std::shared_ptr<void> owner;
  std::span<const std::byte> bytes;
};

// Keeps a file open, so that it can be mapped even after it has been replaced or removed.
class MappableFile {
 public:
  // Throws InputError with the cause alone.
  explicit MappableFile(const std::filesystem::path& path);
  ~MappableFile();
  MappableFile(const MappableFile&) = delete;
  MappableFile& operator=(const MappableFile&) = delete;

  // Pages count as the process's memory until their mapping goes, so each frame takes its own.
  Mapping map() const;

 private:
  int descriptor_;
};

}  // namespace tilecast::tcap
