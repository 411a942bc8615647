#include "bench/shader_core/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tilecast::bench {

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
