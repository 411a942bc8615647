#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

namespace tilecast::tcap {

// A file that grows beside its destination, and replaces that only in commit(). A failure throws
// InputError, and so does every call after it.
class PartialFile {
 public:
  explicit PartialFile(const std::filesystem::path& destination);
  ~PartialFile();
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;

  uint64_t size_bytes() const { return size_bytes_; }

  void append(std::span<const std::byte> bytes);
  void align(uint64_t alignment_bytes);
  void commit();

 private:
  [[noreturn]] void fail(std::string_view cause) const;

  std::filesystem::path destination_;
  std::filesystem::path path_;
  std::ofstream stream_;
  uint64_t most_bytes_;
  uint64_t size_bytes_ = 0;
};

}  // namespace tilecast::tcap
