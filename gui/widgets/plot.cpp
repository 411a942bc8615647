#include "gui/widgets/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "gui/model/timeline.h"
#include "gui/widgets/text.h"

namespace tilecast::gui {
namespace {

struct Axis {
  float least = 0;
  float most = 1;
  bool logarithmic = false;
  std::vector<float> ticks;

  float share(float value) const {
    return logarithmic ? std::log(value / least) / std::log(most / least) : value / most;
  }
};

Axis axis_for(const Plot& plot, float ImVec2::*coordinate) {
  constexpr int kMostSteps = 4;
  constexpr float kTiniest = 1e-9F;
  float least = std::max(plot.point.*coordinate, kTiniest);
  float most = least;
  for (const ImVec2& point : plot.curve) {
    least = std::clamp(point.*coordinate, kTiniest, least);
    most = std::max(most, point.*coordinate);
  }
  Axis axis{.logarithmic = plot.logarithmic};
  if (plot.logarithmic) {
    const int first = std::floor(std::log10(least));
    const int last = std::floor(std::log10(most)) + 1;
    const int stride = 1 + (last - first - 1) / (kMostSteps + 1);
    for (int power = first; power < last + stride; power += stride)
      axis.ticks.push_back(std::pow(10.0F, power));
  } else {
    const double step = round_step(most / kMostSteps);
    for (int i = 0; i <= std::ceil(most / step); ++i) axis.ticks.push_back(i * step);
  }
  axis.least = axis.ticks.front();
  axis.most = axis.ticks.back();
  return axis;
}

}  // namespace

void draw_plot(const Plot& plot) {
  ImGui::Spacing();
  text(plot.y_title, kFaint, Font::kSmall);
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(140)});
  const ImRect area(ImGui::GetItemRectMin() + px(38, 8), ImGui::GetItemRectMax() - px(16, 32));
  const Axis x_axis = axis_for(plot, &ImVec2::x);
  const Axis y_axis = axis_for(plot, &ImVec2::y);
  const auto place = [&](ImVec2 point) {
    return ImLerp(area.GetBL(), area.GetTR(), ImVec2(x_axis.share(point.x), y_axis.share(point.y)));
  };
  // `anchor` is the share of the words that lies to the left of `at`.
  const auto label = [&](ImVec2 at, float anchor, std::string_view words, ImU32 colour = kFaint) {
    const float width = width_of(words, Font::kSmall);
    paint_text(at - ImVec2(anchor * width, 0), width, words, colour, Font::kSmall);
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const float x : x_axis.ticks) {
    const ImVec2 foot = place({x, y_axis.least});
    canvas.AddLine(foot, {foot.x, area.Min.y}, kRaised);
    label(foot + px(0, 3), 0.5F, fmt::format("{:g}", x));
  }
  for (const float y : y_axis.ticks) {
    const ImVec2 side = place({x_axis.least, y});
    canvas.AddLine(side, {area.Max.x, side.y}, kRaised);
    label(side - px(5, 7), 1, fmt::format("{:g}", y));
  }
  label({area.GetCenter().x, area.Max.y + px(18)}, 0.5F, plot.x_title);
  for (const ImVec2& point : plot.curve) canvas.PathLineTo(place(point));
  canvas.PathStroke(kAccent, ImDrawFlags_None, px(2));
  const ImVec2 dot = place(plot.point);
  canvas.AddCircleFilled(dot, px(4), kText);
  const bool is_low = dot.y > area.Max.y - px(22);
  label(dot + px(0, is_low ? -19 : 6), x_axis.share(plot.point.x), plot.point_name, kText);
}

}  // namespace tilecast::gui
