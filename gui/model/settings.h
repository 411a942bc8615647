// What the viewer remembers from one run to the next.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilecast::gui {

struct Settings {
  uint32_t window_width = 1440;
  uint32_t window_height = 900;
  // Shares of the window.
  float tree_share = 0.33F;
  float side_share = 0.26F;
  float timeline_share = 0.26F;
  std::string tables;  // column widths and order, as Dear ImGui writes them

  float budget_fps = 60;
  std::vector<std::string> recent;  // the latest first
};

inline constexpr float kLeastPanelShare = 0.12F;
inline constexpr float kMostPanelShare = 0.6F;
inline constexpr uint32_t kLeastWindowSide = 480;
inline constexpr uint32_t kMostWindowSide = 8192;

// tilecast/viewer.json under XDG_CONFIG_HOME, or else under ~/.config.
std::filesystem::path settings_path();

// A missing or damaged file gives the defaults.
Settings load_settings(const std::filesystem::path& path);
void save_settings(const std::filesystem::path& path, const Settings& settings);

// A file is kept by its absolute path, and a bundled scene by its name.
void remember_input(Settings& settings, const std::string& input);

}  // namespace tilecast::gui
