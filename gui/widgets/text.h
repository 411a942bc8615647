// Text that stays text: none of it is read as a format or as one of Dear ImGui's labels.
#pragma once

#include <string>
#include <string_view>

#include "gui/widgets/theme.h"
#include "report/output/page.h"

namespace tilecast::gui {

void text(std::string_view words, ImU32 colour = kText, Font face = Font::kBody);
void wrapped(std::string_view words, ImU32 colour = kText, Font face = Font::kBody);
void right_aligned(std::string_view words, ImU32 colour = kText);

// Cut short to the room that is left on the line, less `reserved`, and then whole in a tooltip.
void fitted(std::string_view words, ImU32 colour = kText, Font face = Font::kBody,
            float reserved = 0);

// Outside the layout. It is cut short to `width`, and left out where hardly any of it would fit.
void paint_text(ImVec2 at, float width, std::string_view words, ImU32 colour = kText,
                Font face = Font::kBody);

float width_of(std::string_view words, Font face = Font::kBody);

// Stays on the line if `width` more fits there.
void same_line_if_room(float width);

// A tooltip for the last item.
void explain(std::string_view words);

// Its contents are drawn while it lives.
class Tooltip {
 public:
  Tooltip();
  ~Tooltip();
  Tooltip(const Tooltip&) = delete;
  Tooltip& operator=(const Tooltip&) = delete;
};

void section(std::string_view title, std::string_view help);

// In the middle of a panel that has nothing to show.
void placeholder(std::string_view words);

ImU32 colour_of_ink(report::Ink ink);
ImU32 colour_of_change(double change);

// Names beside their values.
class Facts {
 public:
  explicit Facts(const char* id);
  ~Facts();
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;

  void add(std::string_view name, std::string_view value, std::string_view help = {},
           ImU32 colour = kText) const;

 private:
  bool visible_;
};

// An entry of a list or a menu.
bool selectable_text(int id, std::string_view words, bool selected);

// Starts a row of a table, and returns whether it was clicked or reached by the keyboard.
bool selectable_row(int id, bool selected);

// Calls draw_row(index) for those of `count` rows of one height that are in view.
void for_visible_rows(size_t count, const auto& draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_row(row);
  }
}

}  // namespace tilecast::gui
