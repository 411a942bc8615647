#include "gui/program/window.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "gui/widgets/theme.h"

namespace tilecast::gui {
namespace {

using EventKind = InputEvent::Kind;

[[noreturn]] void refuse_window() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = std::string("cannot open a window: ") +
                              (cause != nullptr ? cause : "no reason given") +
                              "; --screenshot OUT.png needs no display";
  throw InputError(message);
}

Window& owner_of(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

WindowSystem::WindowSystem() {
  if (glfwInit() == GLFW_FALSE) refuse_window();
}

WindowSystem::~WindowSystem() { glfwTerminate(); }

Window::Window(const WindowOptions& options) : fixed_scale_(options.scale) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, options.visible);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, !options.scale);
  const float scale = options.scale.value_or(1);
  window_ =
      glfwCreateWindow(options.width * scale, options.height * scale, "tilecast", nullptr, nullptr);
  if (window_ == nullptr) refuse_window();
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigInputTextCursorBlink = false;  // or an idle window would have to be drawn
  ImGui_ImplGlfw_InitForOpenGL(window_, false);
  ImGui_ImplOpenGL3_Init();
  listen();
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwDestroyWindow(window_);
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner_of(window).input_.push({.kind = EventKind::kMove, .amount = ImVec2(x, y)});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    if (entered == GLFW_TRUE || ImGui::IsAnyMouseDown()) return;
    owner_of(window).input_.push({.kind = EventKind::kMove, .amount = {-FLT_MAX, -FLT_MAX}});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
    if (button < ImGuiMouseButton_COUNT)
      owner_of(window).input_.push({EventKind::kButton, button, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner_of(window).input_.push({.kind = EventKind::kWheel, .amount = ImVec2(x, y)});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
    if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT)
      owner_of(window).input_.push({EventKind::kKey, key, action == GLFW_PRESS});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    owner_of(window).input_.push({EventKind::kCharacter, static_cast<int>(character)});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    owner_of(window).dropped_.assign(paths, paths + count);
  });
}

const ImDrawData& Window::build(const std::function<void()>& draw) {
  float monitor_scale = 1;
  glfwGetWindowContentScale(window_, &monitor_scale, nullptr);
  if (const float scale = fixed_scale_.value_or(monitor_scale);
      std::exchange(scale_, scale) != scale) {
    apply_theme(scale);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again, with the new
                                               // fonts
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  input_.feed(ImGui::GetIO());
  ImGui::NewFrame();
  draw();
  ImGui::Render();
  return *ImGui::GetDrawData();
}

void Window::render() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void Window::present() {
  render();
  glfwSwapBuffers(window_);
}

report::Picture Window::photograph() {
  const ImVec2 size = ImGui::GetIO().DisplaySize * ImGui::GetIO().DisplayFramebufferScale;
  report::Picture picture{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
  // A window that is hidden or covered need not keep its pixels.
  GLuint framebuffer = 0;
  GLuint colour = 0;
  glGenRenderbuffers(1, &colour);
  glBindRenderbuffer(GL_RENDERBUFFER, colour);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, picture.width, picture.height);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
  render();
  const size_t row_bytes = size_t{picture.width} * 4;
  picture.rgba.resize(row_bytes * picture.height);
  for (uint32_t row = 0; row < picture.height; ++row) {
    glReadPixels(0, picture.height - 1 - row, picture.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 &picture.rgba[row * row_bytes]);
  }
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(1, &colour);
  return picture;
}

void Window::wait_for_events(std::optional<double> limit_s) {
  if (limit_s) return glfwWaitEventsTimeout(*limit_s);
  glfwWaitEvents();
}

void Window::wake() { glfwPostEmptyEvent(); }

std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_, {}); }

bool Window::is_closing() const { return glfwWindowShouldClose(window_) != 0; }

void Window::hide() { glfwHideWindow(window_); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

VkExtent2D Window::size() const {
  const ImVec2 size = ImGui::GetIO().DisplaySize / scale_;
  return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
}

Texture upload_texture(const report::Picture& picture) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, picture.rgba.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  return {reinterpret_cast<void*>(uintptr_t{name}), [name](void*) { glDeleteTextures(1, &name); }};
}

}  // namespace tilecast::gui
