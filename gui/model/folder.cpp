#include "gui/model/folder.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace tilecast::gui {

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder,
                                     std::span<const std::string_view> extensions) {
  std::vector<FolderEntry> entries;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.')) continue;
    if (entry.is_directory(ignored)) {
      entries.push_back({name, true});
    } else if (entry.is_regular_file(ignored) &&
               std::ranges::count(extensions, lower_case(entry.path().extension().string())) > 0) {
      entries.push_back({name, false, entry.file_size(ignored)});
    }
  }
  std::ranges::sort(entries, {}, [](const FolderEntry& entry) {
    return std::pair(!entry.is_folder, lower_case(entry.name));
  });
  return entries;
}

}  // namespace tilecast::gui
