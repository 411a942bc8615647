#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/accuracy/tables.h"

namespace tilecast::bench {
namespace {

constexpr double kLeastMs = 0.2;
constexpr double kMostMs = 100;
constexpr double kSidePx = 440;
constexpr double kLeftPx = 60;
constexpr double kTopPx = 20;
constexpr double kBandFactor = 1.25;

// Okabe and Ito's, which stay apart for colour-blind eyes.
constexpr std::array<std::string_view, 6> kFamilyColours = {"#0072B2", "#56B4E9", "#009E73",
                                                            "#D55E00", "#E69F00", "#CC79A7"};

double along_axis_px(double ms) {
  return kSidePx * std::log(ms / kLeastMs) / std::log(kMostMs / kLeastMs);
}
double x_px(double ms) { return kLeftPx + along_axis_px(ms); }
double y_px(double ms) { return kTopPx + kSidePx - along_axis_px(ms); }

std::string svg_line(double from_x, double from_y, double to_x, double to_y,
                     std::string_view style) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", x_px(from_x), y_px(from_y),
                     x_px(to_x), y_px(to_y), style);
}

std::string svg_text(double x, double y, std::string_view text,
                     std::string_view anchor = "middle") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                     text);
}

std::string svg_dot(double x, double y, std::string_view colour) {
  return fmt::format(
      "<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" fill=\"{}\" fill-opacity=\"0.85\"/>\n", x, y,
      colour);
}

std::string svg_axes() {
  constexpr std::string_view kGrid = R"(stroke="#ddd")";
  constexpr std::string_view kBand = R"(stroke="#777" stroke-dasharray="4")";
  std::string svg;
  for (const double ms : {0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0}) {
    svg += svg_line(ms, kLeastMs, ms, kMostMs, kGrid) + svg_line(kLeastMs, ms, kMostMs, ms, kGrid);
    svg += svg_text(x_px(ms), y_px(kLeastMs) + 18, fmt::format("{}", ms));
    svg += svg_text(kLeftPx - 6, y_px(ms) + 4, fmt::format("{}", ms), "end");
  }
  svg += svg_line(kLeastMs, kLeastMs, kMostMs, kMostMs, R"(stroke="#333")");
  svg += svg_line(kLeastMs, kLeastMs * kBandFactor, kMostMs / kBandFactor, kMostMs, kBand);
  svg += svg_line(kLeastMs * kBandFactor, kLeastMs, kMostMs, kMostMs / kBandFactor, kBand);
  svg += svg_text(kLeftPx + kSidePx / 2, kTopPx + kSidePx + 40, "measured frame time, ms");
  return svg + "<g transform=\"rotate(-90)\">" +
         svg_text(-kTopPx - kSidePx / 2, 18, "predicted with the scene left out, ms") + "</g>\n";
}

}  // namespace

std::string scatter_plot(const Glmark2Score& score) {
  std::string svg =
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"520\" height=\"515\" "
      "font-family=\"sans-serif\" font-size=\"13\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n" +
      svg_axes();
  std::vector<std::string> families;
  for (const RunScore& run : score.runs) {
    const size_t family = std::ranges::find(families, run.gpu.family) - families.begin();
    const std::string_view colour = kFamilyColours[family % kFamilyColours.size()];
    if (family == families.size()) {
      families.push_back(run.gpu.family);
      const double legend_y = kTopPx + 18.0 * static_cast<double>(families.size());
      svg += svg_dot(kLeftPx + 16, legend_y - 4, colour) +
             svg_text(kLeftPx + 26, legend_y, run.gpu.family, "start");
    }
    for (const ScoredScene& scene : run.scenes)
      svg += svg_dot(x_px(scene.measured_ms), y_px(scene.scene_left_out_ms), colour);
  }
  return svg + "</svg>\n";
}

}  // namespace tilecast::bench
