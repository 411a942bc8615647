#include "tests/gui/window/user.h"

#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <stdexcept>

#include "capture/launch/capture_program.h"

namespace tilecast::gui_test {
namespace {

constexpr std::chrono::seconds kPatience{90};
constexpr std::chrono::milliseconds kGlance{15};

}  // namespace

void User::start(const std::vector<std::string>& arguments) {
  write_file(text_file_, "");
  launch::ProcessOptions options{{installed_file("bin/tilecast"), "view", "--size=1280x720",
                                  "--scale=1", "--text-file", text_file_},
                                 display_.environment()};
  options.command.insert(options.command.end(), arguments.begin(), arguments.end());
  options.environment["XDG_CONFIG_HOME"] = folder_.path();
  viewer_.emplace(options);
  // With no window manager, the window is at the screen's corner and keys go where the pointer is.
  clicks(Point{sees("View").x + 300, 4});
}

launch::ProcessEnd User::quit() {
  presses("ctrl+q");
  return viewer_->wait_for(kPatience).value();
}

std::optional<Point> User::find(const std::string& words) const {
  std::ifstream lines(text_file_);
  std::optional<Point> found;
  Point point;
  for (std::string run; lines >> point.x >> point.y >> std::ws && std::getline(lines, run);) {
    if (run == words) return point;
    if (run.starts_with(words)) found = point;
  }
  return found;
}

void User::wait_until_shown(const std::string& words, bool shown, std::optional<Point>& place) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while ((place = find(words)).has_value() != shown) {
    const std::optional<launch::ProcessEnd> end = viewer_->wait_for(kGlance);
    if (!end && std::chrono::steady_clock::now() < deadline) continue;
    throw std::runtime_error(fmt::format("'{}' is {} shown, and the viewer {}:\n{}", words,
                                         shown ? "not" : "still", end ? end->describe() : "shows",
                                         read_file(text_file_)));
  }
}

Point User::sees(const std::string& words) {
  std::optional<Point> place;
  wait_until_shown(words, true, place);
  return *place;
}

void User::no_longer_sees(const std::string& words) {
  std::optional<Point> place;
  wait_until_shown(words, false, place);
}

void User::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  if (!launch::Process({arguments, display_.environment()})
           .wait_for(kPatience)
           .value()
           .succeeded()) {
    throw std::runtime_error("xdotool " + arguments[1] + " failed");
  }
}

void User::clicks(Point point) {
  xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y), "click", "1"});
}

void User::drags(Point from, Point to) {
  xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown", "1",
           "mousemove", std::to_string(to.x), std::to_string(to.y), "mouseup", "1"});
}

void User::scrolls_up(Point point) {
  xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y), "click", "4"});
}

void User::presses(const std::string& keys) { xdotool({"key", keys}); }

void User::types(const std::string& words) { xdotool({"type", "--delay", "0", words}); }

}  // namespace tilecast::gui_test
