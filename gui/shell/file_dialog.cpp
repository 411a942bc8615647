#include "gui/shell/file_dialog.h"

#include <utility>

#include "base/text.h"
#include "gui/widgets/text.h"
#include "gui/widgets/text_field.h"

namespace tilecast::gui {

void FileDialog::ask(FileRequest request) {
  request_ = std::move(request);
  opening_ = true;
  enter(folder_);
}

void FileDialog::enter(const std::filesystem::path& folder) {
  std::error_code ignored;
  folder_ = weakly_canonical(absolute(folder, ignored), ignored);
  entries_ = list_folder(folder_, request_.extensions);
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {"..", true});
  name_ = request_.name_to_save;
  name_to_replace_.clear();
  wants_keyboard_ = true;
}

bool FileDialog::would_replace() const {
  std::error_code ignored;
  return !request_.name_to_save.empty() && is_regular_file(folder_ / name_, ignored);
}

void FileDialog::accept() {
  std::error_code ignored;
  wants_keyboard_ = true;
  if (name_.empty()) return;
  if (is_directory(folder_ / name_, ignored)) return enter(folder_ / name_);
  if (would_replace() && std::exchange(name_to_replace_, name_) != name_) return;
  request_.use(folder_ / name_);
  finished_ = true;
}

void FileDialog::list_entries() {
  const ImVec2 size(0, -2 * ImGui::GetFrameHeightWithSpacing() - px(6));
  if (!ImGui::BeginTable(
          "files", 2,
          ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersOuter, size))
    return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(70));
  bool accepted = false;
  for_visible_rows(entries_.size(), [&](size_t row) {
    const FolderEntry& entry = entries_[row];
    if (selectable_row(row, entry.name == name_)) name_ = entry.name;
    if ((ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ||
        (ImGui::IsItemFocused() && ImGui::IsKeyPressedMap(ImGuiKey_Enter, false))) {
      name_ = entry.name;
      accepted = true;
    }
    fitted(entry.is_folder ? entry.name + "/" : entry.name, entry.is_folder ? kAccent : kText);
    ImGui::TableNextColumn();
    right_aligned(entry.is_folder ? "folder" : format_bytes(entry.size_bytes), kFaint);
  });
  ImGui::EndTable();
  if (accepted) accept();
}

void FileDialog::draw() {
  const std::string title = request_.title + "###files";
  if (std::exchange(opening_, false)) ImGui::OpenPopup(title.c_str());
  ImGui::SetNextWindowSize(ImMin(px(620, 440), ImGui::GetIO().DisplaySize));
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize / 2, ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(title.c_str(), nullptr,
                              ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoSavedSettings))
    return;
  fitted(folder_.string(), kFaint);
  list_entries();
  ImGui::Spacing();
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##name", "A name or a whole path", &name_,
                               ImGuiInputTextFlags_EnterReturnsTrue))
    accept();
  const bool warned = !name_.empty() && name_ == name_to_replace_;
  if (ImGui::Button(request_.name_to_save.empty() ? "Open"
                    : warned                      ? "Replace"
                                                  : "Save",
                    px(90, 0)))
    accept();
  ImGui::SameLine();
  if (ImGui::Button("Cancel", px(90, 0)) || ImGui::IsKeyPressedMap(ImGuiKey_Escape))
    finished_ = true;
  if (warned) {
    ImGui::SameLine();
    text("That file exists.", kBad);
  }
  if (std::exchange(finished_, false)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace tilecast::gui
