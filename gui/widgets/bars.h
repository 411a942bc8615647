// Times and counts as bars, with one colour for each unit.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gui/widgets/theme.h"

namespace tilecast::gui {

// A swatch and a name.
void legend_entry(ImU32 colour, std::string_view name);
float legend_entry_width(std::string_view name);

// Explains the unit in a tooltip.
void unit_label(Unit unit, std::string_view suffix = {});

// Unit by unit, on a scale where `full_ms` fills the rest of the line.
void stacked_bar(const UnitTimes& times, double full_ms);

// What a tooltip says of any piece of work.
void describe_cost(const Cost& cost);

struct Bar {
  std::string name;
  double value = 0;
  std::string figure;
  ImU32 colour = kAccent;
  std::string help;
};

// A name, a bar and a figure on each line. The longest bar is `full`, or else the largest value.
void bar_chart(const char* id, std::span<const Bar> bars, double full = 0);

// A bar for each unit that has any time, longest first.
void unit_chart(const char* id, const UnitTimes& times, double full_ms);

}  // namespace tilecast::gui
