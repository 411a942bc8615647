#include "gui/widgets/bars.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "gui/widgets/text.h"
#include "report/study/priced_frame.h"

namespace tilecast::gui {
namespace {

constexpr float kSwatchSide = 9;
constexpr float kSwatchGap = 5;
constexpr float kBarInset = 3;

std::string_view unit_help(Unit unit) {
  switch (unit) {
    case Unit::kArithmetic:
      return "The shader cores' arithmetic pipes.";
    case Unit::kLoadStore:
      return "Shaders' reads and writes of buffers, attributes and spilled registers.";
    case Unit::kVarying:
      return "Interpolating fragment shaders' inputs.";
    case Unit::kTexture:
      return "Sampling and filtering textures.";
    case Unit::kLatency:
      return "A core has too few warps to cover their waits.";
    case Unit::kTiler:
      return "Assembling, culling and binning primitives.";
    case Unit::kRasteriser:
      return "Primitive set-up, coverage and depth tests.";
    case Unit::kBlend:
      return "Starting fragments and writing them to the tile.";
    case Unit::kTileMemory:
      return "Starting, loading and writing back tiles.";
    case Unit::kL2Cache:
      return "The bandwidth of the cache that all cores share.";
    case Unit::kDram:
      return "The bandwidth of main memory.";
    case Unit::kImbalance:
      return "Cores stand idle while the slowest tile finishes.";
    case Unit::kFixedCost:
      return "Starting passes and draws.";
  }
  return "";
}

// Takes the rest of the line, and returns where a bar goes in it.
ImRect bar_space() {
  ImGui::Dummy({std::max(1.0F, ImGui::GetContentRegionAvail().x), ImGui::GetTextLineHeight()});
  return {ImGui::GetItemRectMin() + px(0, kBarInset),
          ImGui::GetItemRectMax() - px(0, kBarInset - 1)};
}

void list_units(const UnitTimes& times) {
  for (const Unit unit : report::units_by_time(times)) {
    legend_entry(colour_of(unit),
                 fmt::format("{}  {}  ({})", unit_name(unit), format_ms(times[unit]),
                             report::format_percent(times[unit] / times.sum())));
  }
}

}  // namespace

void legend_entry(ImU32 colour, std::string_view name) {
  ImGui::BeginGroup();
  const float drop = ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
  const ImVec2 corner = ImGui::GetCursorScreenPos() + px(0, 3) + ImVec2(0, drop);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + px(kSwatchSide, kSwatchSide), colour,
                                            px(2));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(kSwatchSide + kSwatchGap));
  if (ImGui::GetCurrentTable() != nullptr) {
    fitted(name);
  } else {
    text(name);
  }
  ImGui::EndGroup();
}

float legend_entry_width(std::string_view name) {
  return px(kSwatchSide + kSwatchGap) + width_of(name);
}

void unit_label(Unit unit, std::string_view suffix) {
  legend_entry(colour_of(unit), std::string(unit_name(unit)).append(suffix));
  explain(unit_help(unit));
}

void stacked_bar(const UnitTimes& times, double full_ms) {
  const ImRect space = bar_space();
  if (full_ms <= 0) return;
  float left = space.Min.x;
  for (const Unit unit : report::units_by_time(times)) {
    const float right =
        std::min<float>(space.Max.x, left + space.GetWidth() * times[unit] / full_ms);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {left, space.Min.y}, {std::max(right, space.Min.x + 1), space.Max.y}, colour_of(unit));
    left = right;
  }
  if (!ImGui::IsItemHovered()) return;
  const Tooltip tooltip;
  text("Time by the unit that set it", kFaint);
  list_units(times);
}

void describe_cost(const Cost& cost) {
  text(fmt::format("{}; DRAM {} read, {} written", format_ms(cost.time_ms),
                   format_bytes(cost.dram.read_bytes), format_bytes(cost.dram.write_bytes)));
  list_units(cost.limiting);
}

void bar_chart(const char* id, std::span<const Bar> bars, double full) {
  constexpr float kMostNameShare = 0.5F;
  float name_width = px(88);
  float figure_width = px(52);
  for (const Bar& bar : bars) {
    full = std::max(full, bar.value);
    name_width = std::max(name_width, width_of(bar.name) + 2);
    figure_width = std::max(figure_width, width_of(bar.figure) + 2);
  }
  name_width = std::min(name_width, kMostNameShare * ImGui::GetContentRegionAvail().x);
  if (!ImGui::BeginTable(id, 3, ImGuiTableFlags_NoSavedSettings)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, name_width);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, figure_width);
  for (const Bar& bar : bars) {
    ImGui::TableNextColumn();
    fitted(bar.name);
    explain(bar.help);
    ImGui::TableNextColumn();
    ImRect space = bar_space();
    explain(bar.help);
    ImGui::GetWindowDrawList()->AddRectFilled(space.Min, space.Max, kRaised, px(2));
    if (bar.value > 0) {
      space.Max.x = space.Min.x + std::max<float>(1, space.GetWidth() * bar.value / full);
      ImGui::GetWindowDrawList()->AddRectFilled(space.Min, space.Max, bar.colour, px(2));
    }
    ImGui::TableNextColumn();
    right_aligned(bar.figure);
  }
  ImGui::EndTable();
}

void unit_chart(const char* id, const UnitTimes& times, double full_ms) {
  std::vector<Bar> bars;
  for (const Unit unit : report::units_by_time(times)) {
    bars.push_back({std::string(unit_name(unit)), times[unit], format_ms(times[unit]),
                    colour_of(unit), std::string(unit_help(unit))});
  }
  bar_chart(id, bars, full_ms);
}

}  // namespace tilecast::gui
