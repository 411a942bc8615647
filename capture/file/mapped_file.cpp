#include "capture/file/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"
#include "capture/file/capture_limits.h"

namespace tilecast::tcap {

// Without O_NONBLOCK, opening a pipe would wait for a writer.
MappableFile::MappableFile(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) throw InputError(std::strerror(errno));
}

MappableFile::~MappableFile() { close(descriptor_); }

Mapping MappableFile::map() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) throw InputError(std::strerror(errno));
  if (!S_ISREG(status.st_mode)) throw InputError("it is not a regular file");
  const auto size_bytes = static_cast<size_t>(status.st_size);
  if (size_bytes == 0) throw InputError("it is empty");
  capture_limits::kFileBytes.check(size_bytes);
  void* address = mmap(nullptr, size_bytes, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (address == MAP_FAILED) throw InputError(std::strerror(errno));
  return {{address, [size_bytes](void* mapped) { munmap(mapped, size_bytes); }},
          {static_cast<const std::byte*>(address), size_bytes}};
}

}  // namespace tilecast::tcap
