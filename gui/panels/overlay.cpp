#include "gui/panels/overlay.h"

#include <fmt/core.h>

#include <utility>

#include "base/text.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/study/priced_frame.h"

namespace tilecast::gui {
namespace {

constexpr OverlayKind kOverlayKinds[] = {
    {"none", "No heatmap", "The captured image alone."},
    {"unit", "Limiting unit", "The unit that limits the costliest draw in each place."},
    {"time", "Tile time", "Each place's share of the pass's fragment work.", &CellCost::time_ms,
     format_ms},
    {"overdraw", "Overdraw", "Fragments shaded for each pixel, after hidden-surface removal.",
     &CellCost::overdraw, [](double times) { return fmt::format("{:.1f}×", times); }},
    {"triangles", "Triangle density", "Primitives that cover some of each place.",
     &CellCost::primitives, format_count},
    {"traffic", "DRAM traffic", "Bytes moved for each place.", &CellCost::dram_bytes,
     format_bytes}};

void draw_ramp() {
  constexpr int kSteps = 8;
  ImGui::Dummy({px(120), ImGui::GetTextLineHeight()});
  const ImRect space(ImGui::GetItemRectMin() + px(0, 3), ImGui::GetItemRectMax() - px(0, 2));
  for (int step = 0; step < kSteps; ++step) {
    const float from = float(step) / kSteps;
    const float to = float(step + 1) / kSteps;
    const ImU32 left = rgb(report::heat_colour(from));
    const ImU32 right = rgb(report::heat_colour(to));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
        ImLerp(space.Min, space.Max, ImVec2(from, 0)), ImLerp(space.Min, space.Max, ImVec2(to, 1)),
        left, right, right, left);
  }
}

}  // namespace

std::span<const OverlayKind> overlay_kinds() { return kOverlayKinds; }

Overlay make_overlay(Heatmap map, size_t kind, const UploadTexture& upload) {
  Overlay overlay{std::move(map)};
  if (kind == kNoOverlay || overlay.map.cells.empty()) return overlay;
  if (const auto measure = kOverlayKinds[kind].measure) {
    const report::HeatPicture heat = report::heat_picture(overlay.map, measure);
    overlay.texture = upload(heat.picture);
    overlay.most = heat.most;
  } else {
    UnitTimes cells_by_unit;
    for (const CellCost& cell : overlay.map.cells) ++cells_by_unit[cell.bottleneck];
    overlay.texture = upload(report::bottleneck_picture(overlay.map));
    overlay.units = report::units_by_time(cells_by_unit);
  }
  return overlay;
}

void draw_legend(const Overlay& overlay, size_t kind) {
  const OverlayKind& shown = kOverlayKinds[kind];
  if (!overlay.texture) return fitted("Click a tile to list its costliest draws.", kFaint);
  if (shown.measure == nullptr) {
    text("Limited by", kFaint);
    for (const Unit unit : overlay.units) {
      same_line_if_room(legend_entry_width(unit_name(unit)));
      unit_label(unit);
    }
    return;
  }
  text("0");
  ImGui::SameLine();
  draw_ramp();
  explain(shown.help);
  ImGui::SameLine();
  text(shown.format(overlay.most));
  ImGui::SameLine();
  fitted(fmt::format("for {0}×{0} pixels; click a tile for its draws", kCellSidePx), kFaint);
}

void describe_cell(const Heatmap& map, VkOffset2D pixel) {
  const uint32_t column = pixel.x / kCellSidePx;
  const uint32_t row = pixel.y / kCellSidePx;
  if (column >= map.columns || row >= map.rows) return;
  const CellCost& cell = map.cells[row * map.columns + column];
  text(fmt::format("{0}×{0} pixels at {1}, {2}", kCellSidePx, column * kCellSidePx,
                   row * kCellSidePx),
       kText, Font::kBold);
  for (const OverlayKind& kind : kOverlayKinds) {
    if (kind.measure != nullptr)
      text(fmt::format("{}: {}", kind.title, kind.format(cell.*kind.measure)));
  }
  unit_label(cell.bottleneck);
}

}  // namespace tilecast::gui
