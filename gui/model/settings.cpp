#include "gui/model/settings.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "capture/launch/system/process.h"

namespace tilecast::gui {
namespace {

constexpr size_t kMostRecent = 8;
constexpr float kMostFps = 1000;

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Settings, window_width, window_height, tree_share,
                                                side_share, timeline_share, tables, budget_fps,
                                                recent)

std::filesystem::path settings_path() {
  std::filesystem::path folder = launch::environment_value("XDG_CONFIG_HOME");
  if (folder.empty()) folder = std::filesystem::path(launch::environment_value("HOME")) / ".config";
  return folder / "tilecast" / "viewer.json";
}

Settings load_settings(const std::filesystem::path& path) {
  Settings settings;
  try {
    settings = nlohmann::json::parse(read_file(path));
  } catch (const std::exception&) {
    return {};
  }
  for (float* share : {&settings.tree_share, &settings.side_share, &settings.timeline_share}) {
    *share = std::clamp(*share, kLeastPanelShare, kMostPanelShare);
  }
  for (uint32_t* side : {&settings.window_width, &settings.window_height}) {
    *side = std::clamp(*side, kLeastWindowSide, kMostWindowSide);
  }
  settings.budget_fps = std::clamp(settings.budget_fps, 1.0F, kMostFps);
  return settings;
}

void save_settings(const std::filesystem::path& path, const Settings& settings) {
  std::error_code reported_by_writing;
  create_directories(path.parent_path(), reported_by_writing);
  write_file(
      path, nlohmann::json(settings).dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void remember_input(Settings& settings, const std::string& input) {
  std::error_code not_a_file;
  const std::filesystem::path file = std::filesystem::canonical(input, not_a_file);
  const std::string entry = is_regular_file(file, not_a_file) ? file.string() : input;
  std::erase(settings.recent, entry);
  settings.recent.insert(settings.recent.begin(), entry);
  settings.recent.resize(std::min(settings.recent.size(), kMostRecent));
}

}  // namespace tilecast::gui
