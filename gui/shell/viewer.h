// The whole interface. It needs a Dear ImGui context, and knows nothing of windows or OpenGL.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gui/shell/file_dialog.h"
#include "gui/shell/workspace.h"

namespace tilecast::gui {

class Viewer {
 public:
  Viewer(Session& session, Settings& settings, UploadTexture upload);

  // Between ImGui::NewFrame() and ImGui::Render(). Polling the session's jobs is left to the
  // caller.
  void draw();

  // A .toml file is a GPU, and anything else an input.
  void open(const std::string& path);

  Workspace& workspace() { return workspace_; }
  bool wants_to_quit() const { return wants_to_quit_; }

 private:
  // An entry of a menu, with its key.
  struct Action {
    std::string_view menu;
    std::string title;
    std::string keys;
    int key = 0;
    bool with_control = false;
    bool needs_frame = true;
    std::function<void()> run;
  };

  void add_file_actions();
  void add_view_actions();
  void draw_menu(const char* menu);
  void obey_keys();
  void ask_for_input();
  void answer_panels();

  Session& session_;
  Settings& settings_;
  UploadTexture upload_;
  std::vector<Action> actions_;
  Workspace workspace_;
  FileDialog dialog_;
  std::weak_ptr<const Document> remembered_;
  bool wants_to_quit_ = false;
};

}  // namespace tilecast::gui
