// tilecast-view, the program that `tilecast view` starts.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <exception>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "capture/launch/system/virtual_display.h"
#include "gpu/presets.h"
#include "gui/program/options.h"
#include "gui/program/window.h"
#include "gui/shell/shown_text.h"
#include "gui/shell/viewer.h"
#include "png/encode.h"

namespace tilecast::gui {
namespace {

// Dear ImGui takes a few frames to settle its layout after a change.
constexpr int kSettlingFrames = 4;
constexpr double kProgressStepS = 0.1;
constexpr int kBadInputStatus = 2;

void build_frame(Window& window, Viewer& viewer, const Options& options) {
  const ImDrawData& frame = window.build([&] { viewer.draw(); });
  if (!options.text_file.empty()) write_file(options.text_file, shown_text(frame));
}

void take_screenshot(Window& window, Viewer& viewer, Session& session, const Options& options) {
  for (int settled = 0; settled < kSettlingFrames;) {
    session.jobs().finish_all();
    if (!session.error().empty()) throw InputError(session.error());
    build_frame(window, viewer, options);
    settled = session.jobs().busy() ? 0 : settled + 1;
  }
  const report::Picture picture = window.photograph();
  write_file(options.screenshot, encode_png(picture.width, picture.height, picture.rgba));
}

bool is_held(const ImGuiIO& io) {
  return ImGui::IsAnyMouseDown() || std::ranges::count(io.KeysDown, true) > 0;
}

void run_until_closed(Window& window, Viewer& viewer, Session& session, const Options& options) {
  for (int frames_left = kSettlingFrames; !window.is_closing() && !viewer.wants_to_quit();) {
    const bool job_finished = session.jobs().poll();
    if (job_finished || window.has_input() || is_held(ImGui::GetIO()))
      frames_left = kSettlingFrames;
    for (const std::string& path : window.take_dropped_files()) viewer.open(path);
    build_frame(window, viewer, options);
    window.present();
    const SharedSnapshot& now = session.snapshot();
    window.set_title(now ? printable(now->document->input) + " - tilecast" : "tilecast");
    if (--frames_left > 0) {
      window.wait_for_events(0);
    } else {
      window.wait_for_events(session.loading() != nullptr ? std::optional(kProgressStepS)
                                                          : std::nullopt);
      frames_left = session.loading() != nullptr ? 1 : kSettlingFrames;
    }
  }
  window.hide();
}

void run(const Options& options) {
  Gpu gpu = load_gpu(options.gpu);
  for (const std::string& setting : options.settings) apply_setting(gpu, setting);
  OpenOptions opening{.frame = options.frame, .target = options.select};
  for (const std::string& what_if : options.what_ifs)
    opening.what_ifs.push_back(report::parse_what_if(what_if));

  // A screenshot is the same for everyone: it neither reads nor changes the user's settings.
  const bool interactive = options.screenshot.empty();
  std::optional<launch::VirtualDisplay> display;
  if (!interactive && launch::environment_value("DISPLAY").empty()) {
    for (const auto& [name, value] : display.emplace().environment())
      setenv(name.c_str(), value.c_str(), 1);
  }
  Settings settings = interactive ? load_settings(settings_path()) : Settings();
  // The input loads while OpenGL starts.
  const WindowSystem window_system;
  Session session(gpu, {options.replayer}, Window::wake);
  if (!options.input.empty()) session.open(options.input, opening);
  Window window({.width = options.size.empty() ? settings.window_width : options.size[0],
                 .height = options.size.empty() ? settings.window_height : options.size[1],
                 .scale = interactive ? options.scale : options.scale.value_or(1),
                 .visible = interactive});
  ImGui::LoadIniSettingsFromMemory(settings.tables.c_str());
  Viewer viewer(session, settings, upload_texture);
  for (const std::string& name : options.show) show_by_name(viewer.workspace(), name);
  if (!interactive) return take_screenshot(window, viewer, session, options);

  run_until_closed(window, viewer, session, options);
  settings.window_width = window.size().width;
  settings.window_height = window.size().height;
  settings.tables = ImGui::SaveIniSettingsToMemory();
  save_settings(settings_path(), settings);
}

}  // namespace
}  // namespace tilecast::gui

int main(int argc, char** argv) {
  try {
    tilecast::gui::run(tilecast::gui::parse_options(argc, argv));
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    fmt::print(stderr, "tilecast: {}\n", tilecast::printable(error.what()));
    return tilecast::gui::kBadInputStatus;
  }
}
