#include "tests/fuzz/common/seed_files.h"

#include <algorithm>

namespace tilecast::fuzz {

std::vector<std::filesystem::path> seed_files(std::initializer_list<std::string_view> extensions) {
  std::vector<std::filesystem::path> paths;
  for (const char* folder : {"tests/fuzz/seeds", "examples", "scenes/shaders"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      const std::filesystem::path& path = entry.path();
      if (std::ranges::count(extensions, path.extension().string()) != 0) paths.push_back(path);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace tilecast::fuzz
