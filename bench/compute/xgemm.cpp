// The kernel model against CLBlast's measured times for its matrix product.

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "bench/compute/benchmarks.h"
#include "gpu/presets.h"
#include "gpu/schema.h"
#include "report/fit/csv.h"
#include "report/fit/least_squares.h"
#include "shader_model/kernel/launch/kernel_estimate.h"

namespace tilecast::bench {
namespace {

constexpr size_t kShortlist = 10;

struct GemmRow {
  std::string precision;
  std::string parameters;
  std::string problem_size;
  double measured_ms = 0;
  kernel::Dispatch dispatch;
  shader::Variant variant;
  bool in_faster_half = false;  // of its precision
};

uint32_t value_in(std::string_view list, std::string_view name) {
  for (const std::string_view entry : split(list, ' ')) {
    const std::vector<std::string_view> sides = split(entry, '=');
    if (sides.front() == name) return static_cast<uint32_t>(parse_number(sides.back()).value());
  }
  throw InputError(fmt::format("'{}' has no {}", list, name));
}

void model_row(GemmRow& row, const Gpu& gpu) {
  kernel::KernelSource source{.file = "examples/kernels/gemm.comp"};
  for (const std::string_view define : split(row.parameters, ' '))
    source.defines.emplace_back(define);
  source.defines.push_back(fmt::format("PRECISION={}", row.precision == "fp16" ? 16 : 32));
  const uint32_t size = value_in(row.problem_size, "k");
  const kernel::Launch launch{
      .groups = {size / value_in(row.parameters, "MWG"), size / value_in(row.parameters, "NWG"), 1},
      .push_constants = {1.0 * size, 2, 2}};
  // A row was measured, so the GPU could start it whatever its description says.
  const CoreRules unlimited{.warp_width = gpu.core.rules.warp_width};
  const kernel::KernelEstimate estimate =
      estimate_kernel(sample_kernel(load_kernel(source, unlimited), launch), gpu);
  row.dispatch = estimate.dispatch;
  row.variant = estimate.variant;
  row.variant.code = nullptr;
}

// The times were taken on the host.
double predicted_ms(const GemmRow& row, const Gpu& gpu) {
  return dispatch_time(row.dispatch, gpu).total_ms() + gpu.host.submit_us * 1e-3;
}

std::vector<size_t> rising_order(const std::vector<double>& values) {
  std::vector<size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) { return values[index]; });
  return order;
}

// Ties share their mean rank, and the ranks have a mean of zero.
std::vector<double> centred_ranks(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<double> ranks;
  for (const double value : values) {
    const auto [first, end] = std::ranges::equal_range(sorted, value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) - (sorted.end() - end)) / 2);
  }
  return ranks;
}

double rank_correlation(const std::vector<double>& left, const std::vector<double>& right) {
  const auto dot = [](const auto& first, const auto& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
  };
  const std::vector<double> left_ranks = centred_ranks(left);
  const std::vector<double> right_ranks = centred_ranks(right);
  return dot(left_ranks, right_ranks) /
         std::sqrt(dot(left_ranks, left_ranks) * dot(right_ranks, right_ranks));
}

void mark_faster_halves(std::vector<GemmRow>& rows) {
  for (GemmRow& row : rows) {
    int64_t balance = 0;
    for (const GemmRow& other : rows) {
      if (other.precision == row.precision) balance += other.measured_ms < row.measured_ms ? -1 : 1;
    }
    row.in_faster_half = balance > 0;
  }
}

void print_scores(std::string_view title, const std::vector<GemmRow>& rows, const Gpu& gpu,
                  const auto& is_scored) {
  std::vector<double> measured;
  std::vector<double> predicted;
  std::vector<double> errors;
  for (size_t index = 0; index < rows.size(); ++index) {
    if (!is_scored(index)) continue;
    measured.push_back(rows[index].measured_ms);
    predicted.push_back(predicted_ms(rows[index], gpu));
    if (rows[index].in_faster_half)
      errors.push_back(std::abs(predicted.back() / measured.back() - 1));
  }
  if (errors.empty()) return;
  const std::vector<size_t> order = rising_order(predicted);
  double shortlisted_ms = measured[order[0]];
  for (size_t rank = 0; rank < std::min(kShortlist, order.size()); ++rank) {
    shortlisted_ms = std::min(shortlisted_ms, measured[order[rank]]);
  }
  fmt::print("{:<18}{:>6}{:>18.3f}{:>21.1f}%{:>21.1f}%\n", title, measured.size(),
             rank_correlation(measured, predicted),
             100 * std::reduce(errors.begin(), errors.end()) / static_cast<double>(errors.size()),
             100 * (shortlisted_ms / std::ranges::min(measured) - 1));
}

// The presets were fitted on these rows alone.
bool is_for_fitting(size_t index) { return index % 2 == 0; }

// Only rates and latencies can be fitted, because the kernels are not lowered again.
void fit_keys(Gpu& gpu, const std::vector<GemmRow>& rows, const std::vector<std::string>& names) {
  constexpr double kStepShare = 0.03;
  constexpr double kTypicalError = 0.1;
  constexpr double kSlowerHalfWeight = 0.2;
  std::vector<KeyId> keys;
  std::vector<report::FitVariable> variables;
  for (const std::string& name : names) {
    const KeyId key = keys.emplace_back(find_key(name));
    const double start = get_value(gpu, key);
    variables.push_back({start, gpu_keys()[key].min, gpu_keys()[key].max, start * kStepShare});
  }
  const auto residuals = [&](const std::vector<double>& values) {
    for (size_t index = 0; index < keys.size(); ++index) set_value(gpu, keys[index], values[index]);
    std::vector<double> errors;
    for (size_t index = 0; index < rows.size(); ++index) {
      if (!is_for_fitting(index)) continue;
      const double ratio = predicted_ms(rows[index], gpu) / rows[index].measured_ms;
      errors.push_back(rows[index].in_faster_half ? ratio - 1
                                                  : kSlowerHalfWeight * std::log(ratio));
    }
    return errors;
  };
  residuals(report::minimise(variables, residuals, kTypicalError));
  for (const KeyId key : keys)
    fmt::print("{} = {:.3g}\n", gpu_keys()[key].name, get_value(gpu, key));
}

void compare_gpu(std::string name, std::vector<GemmRow>& rows, const ComputeSettings& settings) {
  std::ranges::replace(name, ' ', '-');
  Gpu gpu = load_gpu(settings.gpu.empty() ? lower_case(name) : settings.gpu);
  for (const std::string& setting : settings.settings) apply_setting(gpu, setting);
  tbb::parallel_for(size_t{0}, rows.size(), [&](size_t index) { model_row(rows[index], gpu); });
  mark_faster_halves(rows);
  if (!settings.fitted_keys.empty()) fit_keys(gpu, rows, settings.fitted_keys);
  for (const GemmRow& row : rows) {
    if (!settings.each_row) break;
    fmt::print("{} {} measured={} predicted={:.2f} registers={} spill={} warps={} width={} {}\n",
               row.precision, row.parameters, row.measured_ms, predicted_ms(row, gpu),
               row.variant.registers, row.variant.spill_bytes, row.variant.resident_warps,
               row.variant.warp_width, part_name(dispatch_time(row.dispatch, gpu).limit));
  }
  fmt::print("{:<18}{:>6}{:>18}{:>22}{:>22}\n", gpu.name, "rows", "rank correlation",
             "error on faster half", "best of ten over best");
  for (const std::string_view precision : {"fp32", "fp16"}) {
    print_scores(precision, rows, gpu,
                 [&](size_t row) { return rows[row].precision == precision; });
  }
  print_scores("both", rows, gpu, [](size_t) { return true; });
  print_scores("both, not fitted", rows, gpu, [](size_t row) { return !is_for_fitting(row); });
}

}  // namespace

void compare_xgemm(const ComputeSettings& settings) {
  constexpr std::string_view kColumns[] = {"gpu",          "kernel",     "precision",
                                           "problem_size", "parameters", "time_ms"};
  const report::CsvTable table(settings.input, kColumns);
  std::map<std::string, std::vector<GemmRow>> by_gpu;
  for (size_t row = 0; row < table.size(); row += settings.stride) {
    if (table.text(row, "kernel") != "Xgemm") continue;
    by_gpu[table.text(row, "gpu")].push_back(
        {table.text(row, "precision"), table.text(row, "parameters"),
         table.text(row, "problem_size"), table.number(row, "time_ms")});
  }
  for (auto& [name, rows] : by_gpu) compare_gpu(name, rows, settings);
}

}  // namespace tilecast::bench
