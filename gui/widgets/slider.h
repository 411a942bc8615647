#pragma once

namespace tilecast::gui {

struct SliderRange {
  double least = 0;
  double most = 1;
  bool logarithmic = false;
};

// Filled up to its value, with no knob to hide the figure. It rounds to `format`, which is
// printf's. A value that is typed may lie outside the range. Returns whether the value changed.
bool slider(const char* id, double& value, const SliderRange& range, const char* format);

}  // namespace tilecast::gui
