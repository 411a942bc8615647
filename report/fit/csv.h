// Tables as spreadsheets and people save them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast::report {

class CsvTable {
 public:
  // The header is the first row that names all `required` columns, in any letter case, parted by
  // commas, semicolons or tabs. Empty rows are skipped. Throws InputError.
  CsvTable(const std::filesystem::path& path, std::span<const std::string_view> required);

  size_t size() const { return rows_.size(); }
  const std::vector<std::string>& columns() const { return columns_; }

  // Empty if there is no such column.
  std::string text(size_t row, std::string_view column) const;
  double number(size_t row, std::string_view column) const;

  // Throws InputError with the row's file and line.
  [[noreturn]] void refuse(size_t row, std::string_view cause) const;

 private:
  struct Row {
    uint32_t line = 0;
    std::vector<std::string> cells;
  };
  static std::vector<Row> split_rows(std::string_view text, char separator);

  std::filesystem::path path_;
  std::vector<std::string> columns_;
  std::vector<Row> rows_;
};

}  // namespace tilecast::report
