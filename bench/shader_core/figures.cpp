#include "bench/shader_core/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/files.h"

namespace tilecast::bench {

std::vector<Record> read_records(const std::filesystem::path& path) {
  std::vector<std::vector<std::string>> rows{{""}};
  bool quoted = false;
  for (char c : read_file(path)) {
    if (c == '"')
      quoted = !quoted;
    else if (c == ',' && !quoted)
      rows.back().emplace_back();
    else if (c == '\n')
      rows.push_back({""});
    else if (c != '\r')
      rows.back().back() += c;
  }
  std::vector<Record> records;
  for (size_t r = 1; r < rows.size(); ++r) {
    if (rows[r].size() != rows[0].size()) continue;
    Record& record = records.emplace_back();
    for (size_t c = 0; c < rows[0].size(); ++c) record[rows[0][c]] = rows[r][c];
  }
  return records;
}

std::shared_ptr<const shader::Module> compile_module(std::string_view source, shader::Stage stage,
                                                     std::vector<std::string> defines) {
  const shader::Spirv spirv = shader::compile_glsl(source, stage, {.defines = std::move(defines)});
  return shader::parse_spirv(std::as_bytes(std::span(spirv)), {});
}

double Errors::add(double predicted, double reference) {
  const double error = 100 * (predicted / reference - 1);
  percentages_.insert(std::ranges::upper_bound(percentages_, std::abs(error)), std::abs(error));
  return error;
}

double Errors::mean() const {
  return std::reduce(percentages_.begin(), percentages_.end()) / count();
}

double Errors::median() const {
  return (percentages_[(count() - 1) / 2] + percentages_[count() / 2]) / 2;
}

double Errors::worst() const { return percentages_.back(); }

std::string Errors::summary() const {
  if (count() == 0) return "no rows";
  return fmt::format("mean {:5.1f}%  median {:5.1f}%  worst {:5.1f}%  ({} rows)", mean(), median(),
                     worst(), count());
}

}  // namespace tilecast::bench
