#include "gui/program/input_queue.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <optional>

namespace tilecast::gui {
namespace {

// Keys that only type may share a frame with their characters, and with each other.
bool only_types(const InputEvent& event, const ImGuiIO& io) {
  if (event.kind == InputEvent::Kind::kCharacter) return true;
  const bool is_shift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
  return event.kind == InputEvent::Kind::kKey && io.WantTextInput && !io.KeyCtrl &&
         (event.code < GLFW_KEY_ESCAPE || is_shift);
}

}  // namespace

void InputQueue::feed(ImGuiIO& io) {
  using Kind = InputEvent::Kind;
  std::optional<Kind> batch;
  for (; !events_.empty(); events_.pop_front()) {
    const InputEvent& event = events_.front();
    const Kind kind = only_types(event, io) ? Kind::kCharacter : event.kind;
    if (batch && (kind != batch || kind == Kind::kButton || kind == Kind::kKey)) break;
    batch = kind;
    switch (event.kind) {
      case Kind::kMove:
        pointer_ = event.amount;
        break;
      case Kind::kButton:
        buttons_[event.code] = event.down;
        break;
      case Kind::kKey:
        io.KeysDown[event.code] = event.down;
        break;
      case Kind::kCharacter:
        io.AddInputCharacter(event.code);
        break;
      case Kind::kWheel:
        io.MouseWheelH += event.amount.x;
        io.MouseWheel += event.amount.y;
        break;
    }
  }
  io.MousePos = pointer_;
  std::ranges::copy(buttons_, io.MouseDown);
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
  io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT];
}

}  // namespace tilecast::gui
