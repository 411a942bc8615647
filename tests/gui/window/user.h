// Someone at the real window, on an X server of their own. They wait for what they expect to see,
// and throw, with all that the window shows, if it never comes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "capture/launch/system/virtual_display.h"

namespace tilecast::gui_test {

struct Point {
  int x = 0;
  int y = 0;
};

class User {
 public:
  // Runs `tilecast view` with the arguments. Settings last from one start to the next.
  void start(const std::vector<std::string>& arguments);
  launch::ProcessEnd quit();

  // The place of the first run of text that is these words, or else of the last that starts so.
  Point sees(const std::string& words);
  void no_longer_sees(const std::string& words);

  void clicks(const std::string& words) { clicks(sees(words)); }
  void clicks(Point point);
  void drags(Point from, Point to);
  void scrolls_up(Point point);
  void presses(const std::string& keys);
  void types(const std::string& words);

 private:
  std::optional<Point> find(const std::string& words) const;
  void wait_until_shown(const std::string& words, bool shown, std::optional<Point>& place);
  void xdotool(std::vector<std::string> arguments) const;

  TemporaryFolder folder_;
  std::filesystem::path text_file_ = folder_.path() / "text";
  launch::VirtualDisplay display_;
  std::optional<launch::Process> viewer_;
};

}  // namespace tilecast::gui_test
