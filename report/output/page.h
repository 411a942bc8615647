// Text for a terminal or a pipe: headings, paragraphs and aligned tables. All text that passes
// through is made displayable first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tilecast::report {

struct Style {
  bool terminal = false;  // bars are drawn in blocks, not in '#'
  bool colour = false;
  uint32_t columns = 100;
};

// 0xRRGGBB, or one of these.
using Ink = uint32_t;
inline constexpr Ink kPlainInk = 1U << 24;
inline constexpr Ink kBoldInk = 2U << 24;
inline constexpr Ink kFaintInk = 3U << 24;
inline constexpr Ink kGoodInk = 4U << 24;
inline constexpr Ink kBadInk = 5U << 24;

struct Span {
  std::string text;
  Ink ink = kPlainInk;
};

struct Cell {
  Cell() = default;
  Cell(std::string text, Ink ink = kPlainInk) : spans{{std::move(text), ink}} {}
  Cell(std::string_view text, Ink ink = kPlainInk) : Cell(std::string(text), ink) {}
  Cell(const char* text, Ink ink = kPlainInk) : Cell(std::string(text), ink) {}

  Cell& add(std::string text, Ink ink = kPlainInk);

  std::vector<Span> spans;
};

enum class Fit : uint8_t {
  kLeft,
  kRight,
  kShorten,  // left, and cut short if the table is too wide
  kWrap,     // left, and continued on further lines; for the last column only
};

struct Column {
  std::string title;
  Fit fit = Fit::kRight;
};

struct Table {
  std::vector<Column> columns;  // with no titles there is no header
  std::vector<std::vector<Cell>> rows;
};

struct BarPart {
  double share = 0;  // of the whole bar
  Ink ink = kPlainInk;
};

class Page {
 public:
  explicit Page(Style style) : style_(style) {}

  // After an empty line, unless it is the first thing on the page.
  void heading(std::string_view title, std::string_view remark = {});
  void paragraph(const Cell& text);
  void table(const Table& table);

  Cell bar(const std::vector<BarPart>& parts, uint32_t width) const;

  const std::string& text() const { return text_; }

 private:
  void write(const Span& span);
  void write_cell(const Cell& cell, Fit fit, size_t width);
  void write_wrapped(const Cell& cell, size_t indent);
  void end_line();

  Style style_;
  std::string text_;
};

// "37%", or "<1%" for a little more than nothing.
std::string format_percent(double share);

// "+1.20 ms" or "-35.0 us".
std::string format_change_ms(double change_ms);

// "1 draw", "2 draws", "2 passes".
std::string count_of(size_t count, std::string_view noun);

}  // namespace tilecast::report
