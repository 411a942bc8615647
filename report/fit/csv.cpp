#include "report/fit/csv.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "base/words.h"

namespace tilecast::report {
namespace {

std::string column_name(std::string_view cell) {
  std::string name = lower_case(cell);
  std::ranges::replace(name, ' ', '_');
  return name;
}

bool has_comma(std::string_view cell) { return cell.find(',') != std::string_view::npos; }

// As in 2,5 and 0,125, but not in 1,250, where it may part thousands.
bool has_decimal_comma(std::string_view cell) {
  constexpr size_t kGroupDigits = 3;
  return has_comma(cell) && (cell.size() - cell.find(',') - 1 != kGroupDigits || cell[0] == '0');
}

}  // namespace

std::vector<CsvTable::Row> CsvTable::split_rows(std::string_view text, char separator) {
  std::vector<Row> rows;
  uint32_t line = 1;
  Row row = {line};
  std::string cell;
  bool quoted = false;
  for (size_t i = 0; i <= text.size(); ++i) {
    const char letter = i < text.size() ? text[i] : '\n';
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool ends_line = letter == '\n';
    line += ends_line ? 1 : 0;
    if (letter == '"' && quoted && next == '"') {
      cell += text[++i];
    } else if (letter == '"' && (quoted || trimmed(cell).empty())) {
      quoted = !quoted;
    } else if ((quoted && i < text.size()) || (letter != separator && !ends_line)) {
      cell += letter;
    } else {
      row.cells.emplace_back(trimmed(cell));
      cell.clear();
      if (!ends_line) continue;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (!row.cells.empty()) rows.push_back(std::move(row));
      row = {line};
    }
  }
  return rows;
}

CsvTable::CsvTable(const std::filesystem::path& path, std::span<const std::string_view> required)
    : path_(path) {
  const std::string text = read_text_file(path);
  const auto is_header = [&](const Row& row) {
    return std::ranges::all_of(required, [&](std::string_view name) {
      return std::ranges::find(row.cells, name, column_name) != row.cells.end();
    });
  };
  for (const char separator : {',', ';', '\t'}) {
    rows_ = split_rows(text, separator);
    const auto header = std::ranges::find_if(rows_, is_header);
    if (header == rows_.end()) continue;
    std::ranges::transform(header->cells, std::back_inserter(columns_), column_name);
    rows_.erase(rows_.begin(), header + 1);
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (rows_[row].cells.size() > columns_.size()) refuse(row, "more cells than the header has");
    }
    return;
  }
  std::string names;
  for (const std::string_view name : required)
    names += fmt::format("{}{}", names.empty() ? "" : ",", name);
  throw InputError(fmt::format("{} has no header row with the columns {}", path.string(), names));
}

std::string CsvTable::text(size_t row, std::string_view column) const {
  const size_t index = std::ranges::find(columns_, column) - columns_.begin();
  return index < rows_[row].cells.size() ? rows_[row].cells[index] : "";
}

double CsvTable::number(size_t row, std::string_view column) const {
  const std::string written = text(row, column);
  std::string digits = written;
  if (has_comma(written)) {
    // A spreadsheet writes a whole column alike, so one plain case settles the others.
    bool is_decimal = false;
    for (size_t other = 0; other < size() && !is_decimal; ++other) {
      is_decimal = has_decimal_comma(text(other, column));
    }
    if (!is_decimal) {
      refuse(row,
             fmt::format("the comma in '{}' may part thousands; write a decimal point", written));
    }
    digits[written.find(',')] = '.';
  }
  const std::optional<double> value = parse_number(digits);
  if (!value) {
    refuse(row, fmt::format("{} must be a number such as 12.5, not '{}'", column, written));
  }
  return *value;
}

void CsvTable::refuse(size_t row, std::string_view cause) const {
  throw InputError(fmt::format("{}:{}: {}", path_.string(), rows_[row].line, cause));
}

}  // namespace tilecast::report
