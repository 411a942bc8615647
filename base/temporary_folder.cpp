// A folder in use is locked. The lock ends with its process, however that ends, and so tells
// abandoned folders from the rest.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>

#include "base/files.h"

namespace tilecast {
namespace {

constexpr int kOpenFolder = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

std::filesystem::path name_beside(const std::filesystem::path& path) {
  std::random_device random;
  return fmt::format("{}.{:08x}{:08x}.partial", path.string(), random(), random());
}

void remove_if_abandoned(const std::filesystem::path& folder) {
  const int lock = open(folder.c_str(), kOpenFolder);
  if (lock < 0) return;
  struct stat facts {};
  if (fstat(lock, &facts) == 0 && facts.st_uid == geteuid() &&
      flock(lock, LOCK_EX | LOCK_NB) == 0) {
    std::error_code ignored;
    remove_all(folder, ignored);
  }
  close(lock);
}

}  // namespace

TemporaryFolder::TemporaryFolder()
    : TemporaryFolder(std::filesystem::temp_directory_path() / "tilecast") {}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& beside) {
  remove_abandoned(beside);
  // Until it is locked, another process may take the new folder for an abandoned one.
  do {
    if (lock_ >= 0) close(lock_);
    path_ = name_beside(beside);
    if (mkdir(path_.c_str(), S_IRWXU) != 0) refuse_to_write(beside, std::strerror(errno));
    lock_ = open(path_.c_str(), kOpenFolder);
    TEMP_FAILURE_RETRY(flock(lock_, LOCK_SH));
  } while (!exists(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
  close(lock_);
}

void TemporaryFolder::remove_abandoned(const std::filesystem::path& beside) {
  const std::filesystem::path example = name_beside(beside).filename();
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(beside.parent_path(), ignored)) {
    const std::filesystem::path name = entry.path().filename();
    if (name.native().size() == example.native().size() &&
        name.extension() == example.extension() && name.stem().stem() == beside.filename() &&
        name.stem().extension().native().find_first_not_of(".0123456789abcdef") ==
            std::string::npos) {
      remove_if_abandoned(entry.path());
    }
  }
}

}  // namespace tilecast
