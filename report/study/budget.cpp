#include "report/study/budget.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "gpu/presets.h"
#include "gpu/schema.h"
#include "report/output/page.h"
#include "tile_model/price.h"

namespace tilecast::report {
namespace {

bool fits_pattern(std::string_view name, std::string_view pattern) {
  if (pattern.ends_with('*')) {
    pattern.remove_suffix(1);
    name = name.substr(0, pattern.size());
  }
  return lower_case(name) == lower_case(pattern);
}

// Measures one frame on one GPU.
class Gauge {
 public:
  Gauge(const Workload& workload, const Gpu& gpu, PricingCache& cache)
      : estimate_(price(workload, gpu, cache)), frame_{workload, gpu, estimate_} {}

  const std::vector<Group>& groups(GroupBy by) {
    if (!groups_.contains(by)) groups_[by] = group_work(frame_, by);
    return groups_[by];
  }

  // Nothing if the frame lacks the limit's group.
  std::optional<double> read(const Limit& limit) {
    const std::optional<Cost> cost = limit.group_by ? cost_of_groups(limit) : Cost(estimate_);
    if (!cost) return std::nullopt;
    return limit.measure == Measure::kTime ? cost->time_ms : cost->dram.total_bytes();
  }

 private:
  std::optional<Cost> cost_of_groups(const Limit& limit) {
    std::optional<Cost> cost;
    std::vector<DrawRef> draws;
    for (const Group& group : groups(*limit.group_by)) {
      if (!fits_pattern(group.name, limit.group)) continue;
      if (!cost) cost.emplace();
      if (limit.group_by == GroupBy::kPass) {
        *cost += group.cost;
      } else {
        draws.insert(draws.end(), group.draws.begin(), group.draws.end());
      }
    }
    // A draw may be in several of the groups.
    sort_distinct(draws);
    for (const DrawRef draw : draws) *cost += cost_of(estimate_, draw);
    return cost;
  }

  Estimate estimate_;
  PricedFrame frame_;
  std::map<GroupBy, std::vector<Group>> groups_;
};

Gpu gpu_of(const Limit& limit, std::span<const std::string> settings) {
  try {
    Gpu gpu = load_gpu(limit.gpu);
    for (const std::string& setting : settings) apply_setting(gpu, setting);
    return gpu;
  } catch (const InputError& error) {
    throw InputError(fmt::format("the limit on line {}: {}", limit.line, error.what()));
  }
}

}  // namespace

std::string BudgetResult::subject() const {
  const std::string object =
      limit.group_by ? fmt::format("{} {}", name_of(*limit.group_by), limit.group) : "frame";
  return fmt::format("{}: {}{}", object, limit.measure == Measure::kTime ? "time" : "DRAM traffic",
                     limit.is_growth ? fmt::format(", up to +{:g}%", limit.most) : "");
}

std::string BudgetResult::format(double figure) const {
  return limit.measure == Measure::kTime ? format_ms(figure) : format_bytes(figure);
}

std::string BudgetResult::value_text() const {
  return (lower_bound ? "at least " : "") + format(value);
}

std::string verdict_of(std::span<const BudgetResult> results) {
  const auto over = std::ranges::count_if(results, &BudgetResult::is_over);
  const std::string limits = count_of(results.size(), "limit");
  return over == 0 ? "Within budget: " + limits + " kept"
                   : fmt::format("Over budget: {} of {} broken", over, limits);
}

BudgetCheck::BudgetCheck(const Budget& budget, std::span<const Gpu> default_gpus,
                         std::span<const std::string> settings) {
  for (const Gpu& gpu : default_gpus) by_gpu_.push_back({gpu});
  std::map<std::string, size_t> named;
  for (const Limit& limit : budget.limits) {
    size_t first = 0;
    size_t end = default_gpus.size();
    if (!limit.gpu.empty()) {
      const auto [entry, is_new] = named.try_emplace(limit.gpu, by_gpu_.size());
      if (is_new) by_gpu_.push_back({gpu_of(limit, settings)});
      first = entry->second;
      end = first + 1;
    }
    for (size_t i = first; i < end; ++i)
      by_gpu_[i].entries.push_back({{limit, by_gpu_[i].gpu.name}});
  }
  std::erase_if(by_gpu_, [](const GpuLimits& limits) { return limits.entries.empty(); });
}

void BudgetCheck::add_frame(const Workload& workload) {
  PricingCache cache;
  for (auto& [gpu, entries] : by_gpu_) {
    Gauge gauge(workload, gpu, cache);
    const bool lower_bound = !list_unmodelled(workload).empty();
    for (auto& [result, found] : entries) {
      result.lower_bound |= lower_bound;
      const std::optional<double> value = gauge.read(result.limit);
      if (!value) {
        std::vector<std::string>& names = names_seen_[*result.limit.group_by];
        for (const Group& group : gauge.groups(*result.limit.group_by)) names.push_back(group.name);
        sort_distinct(names);
      } else if (!found || *value > result.value) {
        found = true;
        result.value = *value;
        result.frame = workload.frame_number;
      }
    }
  }
}

void BudgetCheck::add_baseline_frame(const Workload& workload) {
  PricingCache cache;
  for (auto& [gpu, entries] : by_gpu_) {
    Gauge gauge(workload, gpu, cache);
    for (auto& [result, found] : entries) {
      result.baseline = std::max(result.baseline.value_or(0), gauge.read(result.limit).value_or(0));
    }
  }
}

std::vector<BudgetResult> BudgetCheck::results() const {
  std::vector<BudgetResult> results;
  for (const GpuLimits& limits : by_gpu_) {
    for (auto [result, found] : limits.entries) {
      const Limit& limit = result.limit;
      if (!found) {
        throw InputError(fmt::format(
            "the limit on line {}: no {} is named '{}'{}", limit.line, name_of(*limit.group_by),
            limit.group, suggest_nearest(limit.group, names_seen_.at(*limit.group_by))));
      }
      if (limit.is_growth && !result.baseline) {
        throw InputError(
            fmt::format("the limit on line {} is on growth, and there is no baseline", limit.line));
      }
      result.most = limit.is_growth ? *result.baseline * (1 + limit.most / 100) : limit.most;
      results.push_back(std::move(result));
    }
  }
  return results;
}

}  // namespace tilecast::report
