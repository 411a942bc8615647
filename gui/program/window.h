// A GLFW window with OpenGL 3 and a Dear ImGui context. There can be only one.
#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gui/program/input_queue.h"
#include "gui/widgets/texture.h"

struct GLFWwindow;

namespace tilecast::gui {

struct WindowOptions {
  uint32_t width = 0;  // at a scale of 1
  uint32_t height = 0;
  std::optional<float> scale;  // the monitor's if absent
  bool visible = true;
};

// GLFW, which must outlive the window and every call of Window::wake().
class WindowSystem {
 public:
  // Throws InputError if there is no display.
  WindowSystem();
  ~WindowSystem();
  WindowSystem(const WindowSystem&) = delete;
  WindowSystem& operator=(const WindowSystem&) = delete;
};

class Window {
 public:
  // Throws InputError if there is no OpenGL 3.
  explicit Window(const WindowOptions& options);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Builds a frame of the interface, and draws it to the screen or into a picture.
  const ImDrawData& build(const std::function<void()>& draw);
  void present();
  report::Picture photograph();

  // With no time limit, it sleeps until there is an event or wake() is called.
  void wait_for_events(std::optional<double> limit_s);
  static void wake();
  bool has_input() const { return !input_.empty(); }
  std::vector<std::string> take_dropped_files();

  bool is_closing() const;
  void hide();
  void set_title(const std::string& title);
  VkExtent2D size() const;  // at a scale of 1

 private:
  void listen();
  void render();

  GLFWwindow* window_ = nullptr;
  std::optional<float> fixed_scale_;
  float scale_ = 0;
  std::string title_;
  InputQueue input_;
  std::vector<std::string> dropped_;
};

Texture upload_texture(const report::Picture& picture);

}  // namespace tilecast::gui
