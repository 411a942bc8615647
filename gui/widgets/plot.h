#pragma once

#include <string>
#include <vector>

#include "gui/widgets/theme.h"

namespace tilecast::gui {

// A curve with one point picked out. Axes start at zero unless they are logarithmic.
struct Plot {
  std::vector<ImVec2> curve;
  ImVec2 point;
  std::string point_name;
  std::string x_title;
  std::string y_title;
  bool logarithmic = false;  // then every coordinate is above zero
};

void draw_plot(const Plot& plot);

}  // namespace tilecast::gui
