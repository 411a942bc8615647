// Choosing a file, without a desktop's help.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gui/model/folder.h"

namespace tilecast::gui {

struct FileRequest {
  std::string title;
  std::vector<std::string_view> extensions;
  std::string name_to_save;  // empty if the file is to be opened
  std::function<void(const std::filesystem::path&)> use;
};

class FileDialog {
 public:
  void ask(FileRequest request);
  void draw();

 private:
  void enter(const std::filesystem::path& folder);
  void list_entries();
  void accept();
  bool would_replace() const;

  FileRequest request_;
  bool opening_ = false;
  bool wants_keyboard_ = false;
  bool finished_ = false;
  std::filesystem::path folder_ = ".";
  std::vector<FolderEntry> entries_;
  std::string name_;
  std::string name_to_replace_;  // the user has been warned about this one
};

}  // namespace tilecast::gui
