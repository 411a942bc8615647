#include "report/study/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "parallel/loops.h"
#include "report/edits/selection.h"
#include "tile_model/price.h"

namespace tilecast::report {
namespace {

constexpr double kMostRows = 1e7;
constexpr size_t kMostValuesOfAxis = 100'000;
constexpr double kDefaultSteps = 8;

void append_range(Axis& axis, std::string_view from_text, std::string_view rest) {
  const size_t colon = rest.find(':');
  const double from = parse_value(axis.key, from_text);
  const double to = parse_value(axis.key, rest.substr(0, colon));
  const bool whole = gpu_keys()[axis.key].type != KeyType::kReal;
  std::optional<double> step = whole || to == from ? 1 : (to - from) / kDefaultSteps;
  bool multiplies = false;
  if (colon != std::string_view::npos) {
    multiplies = rest.substr(colon + 1).starts_with('x');
    step = parse_number(rest.substr(colon + (multiplies ? 2 : 1)));
  }
  if (to < from || !step || *step <= (multiplies ? 1 : 0) || (multiplies && from <= 0)) {
    throw InputError(
        fmt::format("'{}..{}' is not a rising range such as 2..8, 400..1000:200 or 128..2048:x2",
                    from_text, rest));
  }
  for (double i = 0;; ++i) {
    const double exact = multiplies ? from * std::pow(*step, i) : from + *step * i;
    // Twelve digits, so that steps of 0.1 give 0.3 and reach the end.
    const double value = whole ? std::round(exact)
                               : *parse_number(fmt::format("{:.12g}", std::min(exact, 2 * to + 1)));
    if (value > to) return;
    if (axis.values.size() == kMostValuesOfAxis) {
      throw InputError(fmt::format("a key can take at most {} values", kMostValuesOfAxis));
    }
    axis.values.push_back(value);
  }
}

}  // namespace

Axis parse_axis(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("'{}' is not KEY=V1,V2 or KEY=FROM..TO", text));
  }
  Axis axis{find_key(trimmed(text.substr(0, equals)))};
  for (const std::string_view part : split(text.substr(equals + 1), ',')) {
    const size_t dots = part.find("..");
    if (dots == std::string_view::npos) {
      axis.values.push_back(parse_value(axis.key, trimmed(part)));
    } else {
      append_range(axis, trimmed(part.substr(0, dots)), trimmed(part.substr(dots + 2)));
    }
  }
  sort_distinct(axis.values);
  return axis;
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const double index = parse_number(parts[0]).value_or(0);
  const double count = parse_number(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count || count > kMostRows ||
      index != std::floor(index) || count != std::floor(count)) {
    throw InputError(fmt::format("shard '{}' is not I/N with I from 1 to N", text));
  }
  return {static_cast<size_t>(index), static_cast<size_t>(count)};
}

Sweep::Sweep(std::vector<std::string> inputs, std::vector<Gpu> gpus, std::vector<Axis> axes,
             Shard shard)
    : inputs_(std::move(inputs)),
      gpus_(std::move(gpus)),
      axes_(std::move(axes)),
      is_whole_(shard.count == 1) {
  const size_t series = inputs_.size() * gpus_.size();
  std::set<KeyId> keys;
  for (const Axis& axis : axes_) {
    if (!keys.insert(axis.key).second) {
      throw InputError(fmt::format("{} is varied twice", gpu_keys()[axis.key].name));
    }
    point_count_ *= axis.values.size();
    if (double(point_count_) * series > kMostRows) {
      throw InputError("a sweep can have at most ten million rows");
    }
  }
  const size_t total = point_count_ * series;
  const size_t end = total * shard.index / shard.count;
  for (size_t row = total * (shard.index - 1) / shard.count; row < end; ++row) {
    rows_.push_back({.input = static_cast<uint32_t>(row / point_count_ / gpus_.size()),
                     .gpu = static_cast<uint32_t>(row / point_count_ % gpus_.size()),
                     .point = static_cast<uint32_t>(row % point_count_)});
  }
}

std::span<const SweepRow> Sweep::rows_of(uint32_t input) const {
  return std::ranges::equal_range(rows_, input, {}, &SweepRow::input);
}

size_t Sweep::stride(size_t axis) const {
  size_t stride = 1;
  while (++axis < axes_.size()) stride *= axes_[axis].values.size();
  return stride;
}

size_t Sweep::position(size_t point, size_t axis) const {
  return point / stride(axis) % axes_[axis].values.size();
}

std::string Sweep::value_text(size_t point, size_t axis) const {
  return format_value(axes_[axis].key, axes_[axis].values[position(point, axis)]);
}

void Sweep::add_frame(uint32_t input, const Workload& workload,
                      const std::function<void()>& on_priced) {
  const bool lower_bound = !list_unmodelled(workload).empty();
  PricingCache cache;
  const auto rows = std::ranges::equal_range(rows_, input, {}, &SweepRow::input);
  constexpr size_t kRowsPerCopy = 8;  // of a GPU
  parallel_for((rows.size() + kRowsPerCopy - 1) / kRowsPerCopy, [&](size_t batch) {
    const std::span rest = std::span(rows).subspan(batch * kRowsPerCopy);
    const std::span part = rest.first(std::min(rest.size(), kRowsPerCopy));
    Gpu gpu;
    uint32_t copied = kNone;
    for (SweepRow& row : part) {
      if (std::exchange(copied, row.gpu) != row.gpu) gpu = gpus_[row.gpu];
      for (size_t axis = 0; axis < axes_.size(); ++axis) {
        set_value(gpu, axes_[axis].key, axes_[axis].values[position(row.point, axis)]);
      }
      const Estimate estimate = price(workload, gpu, cache);
      ++row.frames;
      row.time_ms += (estimate.time_ms - row.time_ms) / row.frames;
      row.dram_bytes += (estimate.dram.total_bytes() - row.dram_bytes) / row.frames;
      row.lower_bound |= lower_bound;
      if (estimate.time_ms >= row.worst_ms) {
        row.worst_ms = estimate.time_ms;
        row.bottleneck = estimate.bottleneck;
      }
      if (on_priced) on_priced();
    }
  });
}

}  // namespace tilecast::report
