// What a file dialog lists.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast::gui {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  uintmax_t size_bytes = 0;
};

// Folders, then the files with one of the extensions, each by name. Hidden ones are left out, and a
// folder that cannot be read is empty.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder,
                                     std::span<const std::string_view> extensions);

}  // namespace tilecast::gui
