#include "report/output/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "report/output/escape.h"

namespace tilecast::report {
namespace {

constexpr size_t kGap = 2;  // before each column
constexpr size_t kShortestName = 14;
constexpr size_t kNarrowestParagraph = 30;
constexpr std::string_view kEllipsis = "..";

bool starts_letter(char byte) { return (byte & 0xC0) != 0x80; }

// fmt pads by display width, which counts East Asian letters twice.
size_t width_of(std::string_view text) {
  const size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

size_t cell_width(const Cell& cell) {
  size_t width = 0;
  for (const Span& span : cell.spans) width += width_of(displayable(span.text));
  return width;
}

// Labels nest from the general to the particular, so both ends are kept.
std::string shortened(std::string_view text, size_t width) {
  const size_t room = width - kEllipsis.size();
  size_t head = 0;
  size_t tail = text.size();
  for (size_t end = 1; end < text.size() && end <= 4 * room; ++end) {
    if (starts_letter(text[end]) && width_of(text.substr(0, end)) <= room / 2) head = end;
  }
  const size_t tail_room = room - width_of(text.substr(0, head));
  for (size_t start = text.size(); start-- > head && text.size() - start <= 4 * room;) {
    if (starts_letter(text[start]) && width_of(text.substr(start)) <= tail_room) tail = start;
  }
  return fmt::format("{}{}{}", text.substr(0, head), kEllipsis, text.substr(tail));
}

std::string escape_code(Ink ink) {
  switch (ink) {
    case kBoldInk:
      return "1";
    case kFaintInk:
      return "2";
    case kGoodInk:
      return "32";
    case kBadInk:
      return "1;31";
    default:
      break;
  }
  // The nearest of the 6x6x6 colours that every terminal has.
  const auto level = [&](int shift) { return std::max(int(ink >> shift & 0xFF) - 35, 0) / 40; };
  return fmt::format("38;5;{}", 16 + 36 * level(16) + 6 * level(8) + level(0));
}

std::vector<size_t> column_widths(const Table& table, size_t page_columns) {
  std::vector<size_t> widths;
  widths.reserve(table.columns.size());
  for (const Column& column : table.columns) widths.push_back(width_of(displayable(column.title)));
  for (const std::vector<Cell>& row : table.rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (table.columns[i].fit != Fit::kWrap) widths[i] = std::max(widths[i], cell_width(row[i]));
    }
  }
  size_t total = std::accumulate(widths.begin(), widths.end(), kGap * widths.size());
  for (size_t i = 0; i < widths.size() && total > page_columns; ++i) {
    if (table.columns[i].fit != Fit::kShorten || widths[i] <= kShortestName) continue;
    const size_t cut = std::min(total - page_columns, widths[i] - kShortestName);
    widths[i] -= cut;
    total -= cut;
  }
  return widths;
}

}  // namespace

Cell& Cell::add(std::string text, Ink ink) {
  spans.push_back({std::move(text), ink});
  return *this;
}

void Page::write(const Span& span) {
  if (!style_.colour || span.ink == kPlainInk || span.text.empty()) {
    text_ += displayable(span.text);
  } else {
    text_ += fmt::format("\x1b[{}m{}\x1b[0m", escape_code(span.ink), displayable(span.text));
  }
}

void Page::end_line() {
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
}

void Page::write_cell(const Cell& cell, Fit fit, size_t width) {
  const size_t used = cell_width(cell);
  if (used > width) {
    const std::string text = shortened(displayable(cell.spans[0].text), width);
    write({text, cell.spans[0].ink});
    text_.append(width - width_of(text), ' ');
    return;
  }
  if (fit == Fit::kRight) text_.append(width - used, ' ');
  for (const Span& span : cell.spans) write(span);
  if (fit != Fit::kRight) text_.append(width - used, ' ');
}

void Page::write_wrapped(const Cell& cell, size_t indent) {
  const size_t last_column = std::max<size_t>(style_.columns, indent + kNarrowestParagraph);
  size_t column = indent;
  for (const Span& span : cell.spans) {
    const std::string text = displayable(span.text);
    std::string line;
    for (size_t start = 0, end = 0; start < text.size(); start = end) {
      end = std::min(text.find(' ', start + 1), text.size());
      std::string_view word = std::string_view(text).substr(start, end - start);
      if (column > indent && column + width_of(word) > last_column && word.starts_with(' ')) {
        write({std::exchange(line, {}), span.ink});
        end_line();
        text_.append(column = indent, ' ');
        word.remove_prefix(1);
      }
      line += word;
      column += width_of(word);
    }
    write({line, span.ink});
  }
}

void Page::heading(std::string_view title, std::string_view remark) {
  if (!text_.empty()) end_line();
  Cell line(title, kBoldInk);
  if (!remark.empty()) line.add(fmt::format(" ({})", remark), kFaintInk);
  write_wrapped(line, 0);
  end_line();
}

void Page::paragraph(const Cell& text) {
  text_.append(kGap, ' ');
  write_wrapped(text, kGap);
  end_line();
}

void Page::table(const Table& table) {
  const std::vector<size_t> widths = column_widths(table, style_.columns);
  const auto write_row = [&](const std::vector<Cell>& row) {
    size_t column = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      text_.append(kGap, ' ');
      if (table.columns[i].fit == Fit::kWrap) {
        write_wrapped(row[i], column + kGap);
      } else {
        write_cell(row[i], table.columns[i].fit, widths[i]);
      }
      column += kGap + widths[i];
    }
    end_line();
  };
  if (!std::ranges::all_of(table.columns, &std::string::empty, &Column::title)) {
    std::vector<Cell> header;
    header.reserve(table.columns.size());
    for (const Column& column : table.columns) header.emplace_back(column.title, kFaintInk);
    write_row(header);
  }
  std::ranges::for_each(table.rows, write_row);
}

Cell Page::bar(const std::vector<BarPart>& parts, uint32_t width) const {
  Cell cell;
  double share = 0;
  long drawn = 0;
  for (const BarPart& part : parts) {
    share += part.share;
    std::string blocks;
    for (const long end = std::lround(std::min(share, 1.0) * width); drawn < end; ++drawn) {
      blocks += style_.terminal ? "■" : "#";
    }
    cell.add(std::move(blocks), part.ink);
  }
  std::string rest;
  for (; drawn < width; ++drawn) rest += style_.terminal ? "·" : ".";
  return cell.add(std::move(rest), kFaintInk);
}

std::string format_percent(double share) {
  return share > 0 && share < 0.005 ? "<1%" : fmt::format("{:.0f}%", share * 100);
}

std::string format_change_ms(double change_ms) {
  return (change_ms > 0 ? "+" : "") + format_ms(change_ms);
}

std::string count_of(size_t count, std::string_view noun) {
  const bool hisses = noun.ends_with('s') || noun.ends_with("ch") || noun.ends_with("sh");
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : hisses ? "es" : "s");
}

}  // namespace tilecast::report
