// Dear ImGui looks at the mouse and the keys once in a frame, so it would miss a press and release
// that came between two. This hands it such events a frame apart.
#pragma once

#include <imgui.h>

#include <cfloat>
#include <cstdint>
#include <deque>

namespace tilecast::gui {

struct InputEvent {
  enum class Kind : uint8_t { kMove, kButton, kWheel, kKey, kCharacter };

  Kind kind = Kind::kMove;
  int code = 0;
  bool down = false;
  ImVec2 amount;  // the position, or the notches of the wheel
};

class InputQueue {
 public:
  void push(const InputEvent& event) { events_.push_back(event); }
  bool empty() const { return events_.empty(); }

  // Sets the input of the next frame.
  void feed(ImGuiIO& io);

 private:
  std::deque<InputEvent> events_;
  ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
  bool buttons_[ImGuiMouseButton_COUNT] = {};
};

}  // namespace tilecast::gui
