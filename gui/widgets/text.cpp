#include "gui/widgets/text.h"

#include <algorithm>
#include <cfloat>

#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

constexpr std::string_view kEllipsis = "…";
constexpr float kTooltipWidth = 380;
constexpr float kFactNameWidth = 96;
constexpr size_t kFewestLetters = 3;

std::string shortened(std::string_view words, float width, Font face) {
  words = words.substr(0, words.find('\n'));
  if (width_of(words, face) <= width + 1) return std::string(words);
  const ImFont& shape = *font(face);
  const char* end = words.data();
  shape.CalcTextSizeA(shape.FontSize, std::max(1.0F, width - width_of(kEllipsis, face)), 0,
                      words.data(), words.data() + words.size(), &end);
  return std::string(words.data(), end).append(kEllipsis);
}

}  // namespace

float width_of(std::string_view words, Font face) {
  if (words.empty()) return 0;
  const ImFont& shape = *font(face);
  return shape.CalcTextSizeA(shape.FontSize, FLT_MAX, 0, words.data(), words.data() + words.size())
      .x;
}

void text(std::string_view words, ImU32 colour, Font face) {
  ImGui::PushFont(font(face));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void wrapped(std::string_view words, ImU32 colour, Font face) {
  ImGui::PushTextWrapPos();
  text(words, colour, face);
  ImGui::PopTextWrapPos();
}

void right_aligned(std::string_view words, ImU32 colour) {
  const float slack = ImGui::GetContentRegionAvail().x - width_of(words) - 1;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImFloor(slack)));
  text(words, colour);
}

void fitted(std::string_view words, ImU32 colour, Font face, float reserved) {
  const std::string shown = shortened(words, ImGui::GetContentRegionAvail().x - reserved, face);
  text(shown, colour, face);
  if (shown != words) explain(words);
}

void paint_text(ImVec2 at, float width, std::string_view words, ImU32 colour, Font face) {
  const std::string shown = shortened(words, width, face);
  if (shown != words && shown.size() < kFewestLetters + kEllipsis.size()) return;
  ImGui::GetWindowDrawList()->AddText(font(face), font(face)->FontSize, at, colour, shown.c_str());
}

void same_line_if_room(float width) {
  ImGui::SameLine();
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void explain(std::string_view words) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
      ImGui::IsItemActive())
    return;
  const Tooltip tooltip;
  text(words);
}

Tooltip::Tooltip() {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 8));
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(kTooltipWidth));
}

Tooltip::~Tooltip() {
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar();
}

void section(std::string_view title, std::string_view help) {
  ImGui::Dummy(px(0, 6));
  fitted(title, kText, Font::kBold);
  explain(help);
  ImGui::Separator();
}

void placeholder(std::string_view words) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  ImGui::SetCursorPos(ImGui::GetCursorPos() +
                      ImMax({0, 0}, room - ImVec2(width_of(words), px(30))) / 2);
  wrapped(words, kFaint);
}

ImU32 colour_of_ink(report::Ink ink) {
  switch (ink) {
    case report::kPlainInk:
    case report::kBoldInk:
      return kText;
    case report::kFaintInk:
      return kFaint;
    case report::kGoodInk:
      return kGood;
    case report::kBadInk:
      return kBad;
    default:
      return rgb(ink);
  }
}

ImU32 colour_of_change(double change) {
  return colour_of_ink(report::change_cell(change).spans[0].ink);
}

Facts::Facts(const char* id) : visible_(ImGui::BeginTable(id, 2, ImGuiTableFlags_NoSavedSettings)) {
  if (!visible_) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(kFactNameWidth));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
}

Facts::~Facts() {
  if (visible_) ImGui::EndTable();
}

void Facts::add(std::string_view name, std::string_view value, std::string_view help,
                ImU32 colour) const {
  if (!visible_) return;
  ImGui::TableNextColumn();
  fitted(name, kFaint);
  explain(help);
  ImGui::TableNextColumn();
  wrapped(value, colour);
  explain(help);
}

bool selectable_text(int id, std::string_view words, bool selected) {
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::PushID(id);
  const bool chosen = ImGui::Selectable("##entry", selected);
  ImGui::PopID();
  ImGui::SetCursorPos(start);
  text(words);
  return chosen;
}

bool selectable_row(int id, bool selected) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const ImVec2 start = ImGui::GetCursorPos();
  ImGui::PushID(id);
  const bool chosen = ImGui::Selectable("##row", selected,
                                        ImGuiSelectableFlags_SpanAllColumns |
                                            ImGuiSelectableFlags_AllowItemOverlap |
                                            int{ImGuiSelectableFlags_SelectOnNav});
  ImGui::PopID();
  ImGui::SetCursorPos(start);
  return chosen;
}

}  // namespace tilecast::gui
