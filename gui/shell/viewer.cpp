#include "gui/shell/viewer.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "gui/shell/start_screen.h"
#include "gui/shell/status.h"
#include "gui/widgets/text.h"

namespace tilecast::gui {
namespace {

constexpr std::string_view kGpuExtension = ".toml";
constexpr float kStatusHeight = 25;

std::vector<std::string_view> input_extensions() { return {".tcap", ".gfxr", ".gltf", ".glb"}; }

}  // namespace

Viewer::Viewer(Session& session, Settings& settings, UploadTexture upload)
    : session_(session), settings_(settings), upload_(std::move(upload)) {
  add_file_actions();
  add_view_actions();
}

void Viewer::add_file_actions() {
  const auto reload = [this] {
    const Snapshot& now = *session_.snapshot();
    session_.open(now.document->input);
  };
  const auto load_gpu = [this] {
    dialog_.ask({"Load a GPU", {kGpuExtension}, "", [this](const auto& path) {
                   session_.choose_gpu(path);
                 }});
  };
  actions_ = {
      {"File", "Open…", "Ctrl+O", GLFW_KEY_O, true, false, [this] { ask_for_input(); }},
      {"File", "Reload", "Ctrl+R", GLFW_KEY_R, true, true, reload},
      {"File", "Compare with…", "Ctrl+D", GLFW_KEY_D, true, true,
       [this] { workspace_.compare.wants_capture = true; }},
      {"File", "Load a GPU…", "Ctrl+G", GLFW_KEY_G, true, false, load_gpu},
      {"File", "Save the GPU…", "Ctrl+S", GLFW_KEY_S, true, false,
       [this] { workspace_.gpu_editor.wants_save = true; }},
      {"File", "Quit", "Ctrl+Q", GLFW_KEY_Q, true, false, [this] { wants_to_quit_ = true; }}};
}

void Viewer::add_view_actions() {
  const auto add = [this](std::string title, std::string keys, int key, std::function<void()> run) {
    const bool with_control = keys.starts_with("Ctrl");
    actions_.push_back(
        {"View", std::move(title), std::move(keys), key, with_control, true, std::move(run)});
  };
  for (int tab = 0; tab < std::ssize(kTabTitles); ++tab) {
    add(kTabTitles[tab], std::to_string(tab + 1), GLFW_KEY_1 + tab,
        [this, tab] { workspace_.show(static_cast<Tab>(tab)); });
  }
  add("Filter the draws", "Ctrl+F", GLFW_KEY_F, [this] {
    workspace_.middle_is_enlarged = false;
    workspace_.tree.wants_filter = true;
  });
  add("Next heatmap", "H", GLFW_KEY_H,
      [&kind = workspace_.picture.overlay_kind] { kind = (kind + 1) % overlay_kinds().size(); });
  add("Previous frame", "[", GLFW_KEY_LEFT_BRACKET,
      [this] { session_.show_frame(session_.snapshot()->frame_index - 1); });
  add("Next frame", "]", GLFW_KEY_RIGHT_BRACKET,
      [this] { session_.show_frame(session_.snapshot()->frame_index + 1); });
  add("Select nothing", "Esc", GLFW_KEY_ESCAPE, [this] { session_.select({}); });
  add("Enlarge the middle", "E", GLFW_KEY_E,
      [&enlarged = workspace_.middle_is_enlarged] { enlarged = !enlarged; });
  add("Reset the layout", "Ctrl+0", GLFW_KEY_0, [this] {
    settings_.tree_share = Settings().tree_share;
    settings_.side_share = Settings().side_share;
    settings_.timeline_share = Settings().timeline_share;
  });
}

void Viewer::open(const std::string& path) {
  if (lower_case(path).ends_with(kGpuExtension)) return session_.choose_gpu(path);
  session_.open(path);
}

void Viewer::ask_for_input() {
  dialog_.ask({"Open a capture or a model", input_extensions(), "",
               [this](const auto& path) { open(path); }});
}

void Viewer::draw_menu(const char* menu) {
  if (!ImGui::BeginMenu(menu)) return;
  for (const Action& action : actions_) {
    if (action.menu != menu) continue;
    if (ImGui::MenuItem(action.title.c_str(), action.keys.c_str(), false,
                        session_.snapshot() || !action.needs_frame))
      action.run();
    if (&action != actions_.data() || !ImGui::BeginMenu("Open recent", !settings_.recent.empty()))
      continue;
    for (const std::string& input : settings_.recent) {
      if (selectable_text(&input - settings_.recent.data(), input, false)) open(input);
    }
    ImGui::EndMenu();
  }
  ImGui::EndMenu();
}

void Viewer::obey_keys() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  // Escape has closed a menu before the frame starts, so the last frame's windows tell.
  const auto was_popup = [](const ImGuiWindow* window) {
    return window->WasActive && (window->Flags & ImGuiWindowFlags_Popup) != 0;
  };
  if (ImGui::IsKeyPressed(GLFW_KEY_ESCAPE) && std::ranges::any_of(GImGui->Windows, was_popup))
    return;
  for (const Action& action : actions_) {
    const bool applies = action.with_control ? io.KeyCtrl : !io.KeyCtrl && !io.WantTextInput;
    if (applies && (session_.snapshot() || !action.needs_frame) &&
        ImGui::IsKeyPressed(action.key, false))
      action.run();
  }
}

void Viewer::answer_panels() {
  if (std::exchange(workspace_.compare.wants_capture, false)) {
    dialog_.ask({"Choose the earlier capture", input_extensions(), "", [this](const auto& path) {
                   session_.open_for_comparison(path);
                   workspace_.compare.compares_captures = true;
                   workspace_.show(Tab::kCompare);
                 }});
  }
  if (std::exchange(workspace_.gpu_editor.wants_save, false)) {
    dialog_.ask({"Save the GPU",
                 {kGpuExtension},
                 fmt::format("my-{}{}", session_.gpu().name, kGpuExtension),
                 [this](const auto& path) { session_.save_gpu(path); }});
  }
}

void Viewer::draw() {
  if (const SharedSnapshot& now = session_.snapshot(); now && remembered_.lock() != now->document) {
    remembered_ = now->document;
    remember_input(settings_, now->document->input);
  }
  obey_keys();
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(5, 3));
  ImGui::Begin("viewer", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoSavedSettings |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleVar();
  if (ImGui::BeginMenuBar()) {
    draw_menu("File");
    draw_menu("View");
    draw_title_and_gpu(session_);
    ImGui::EndMenuBar();
  }
  draw_error_banner(session_);
  const ImRect area(ImGui::GetCursorScreenPos(), size - px(5, kStatusHeight));
  if (session_.snapshot()) {
    draw_workspace(workspace_, session_, settings_, upload_, area);
  } else {
    const StartChoice choice = draw_start_screen(settings_.recent, area.GetSize());
    if (choice.wants_dialog) ask_for_input();
    if (!choice.input.empty()) open(choice.input);
  }
  ImGui::SetCursorScreenPos(area.GetBL() + px(10, 5));
  draw_status(session_);
  answer_panels();
  dialog_.draw();
  ImGui::End();
}

}  // namespace tilecast::gui
