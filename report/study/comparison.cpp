#include "report/study/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.h"
#include "parallel/loops.h"
#include "report/edits/work_items.h"

namespace tilecast::report {
namespace {

constexpr size_t kDifferencesKept = 3;
constexpr double kNotableRatio = 1.25;

bool differs_notably(double one, double other) {
  return std::max(one, other) > kNotableRatio * std::min(one, other);
}

// The unit whose share of the time moved most in the direction of the whole.
std::string reason_by_unit(const Cost& reference, const Cost& cost) {
  const bool slower = cost.time_ms > reference.time_ms;
  UnitTimes moved;
  for (size_t i = 0; i < kUnitCount; ++i) {
    moved.ms[i] = (cost.limiting.ms[i] - reference.limiting.ms[i]) * (slower ? 1 : -1);
  }
  const Unit unit = moved.largest();
  if (moved[unit] <= 0) return "no difference";
  std::string reason =
      fmt::format("limited by {} for {}, not {}", unit_name(unit), format_ms(cost.limiting[unit]),
                  format_ms(reference.limiting[unit]));
  if (differs_notably(cost.dram.total_bytes(), reference.dram.total_bytes()) &&
      unit == Unit::kDram) {
    reason += fmt::format("; moves {}, not {}", format_bytes(cost.dram.total_bytes()),
                          format_bytes(reference.dram.total_bytes()));
  }
  return reason;
}

std::string reason_for_draw(const DrawEstimate& reference, const DrawEstimate& draw) {
  std::vector<std::string> reasons = {reason_by_unit(reference, draw)};
  if (differs_notably(draw.quads_shaded, reference.quads_shaded)) {
    reasons.push_back(fmt::format("shades {} quads, not {}", format_count(draw.quads_shaded),
                                  format_count(reference.quads_shaded)));
    const std::vector<DepthNote> notes =
        depth_notes(draw.quads_shaded > reference.quads_shaded ? draw : reference);
    if (!notes.empty()) reasons.back() += fmt::format(" ({})", describe(notes[0].cause));
  }
  if (differs_notably(draw.vertices_shaded, reference.vertices_shaded) &&
      draw.geometry_ms + reference.geometry_ms > draw.fragment_ms + reference.fragment_ms) {
    reasons.push_back(fmt::format("shades {} vertices, not {}", format_count(draw.vertices_shaded),
                                  format_count(reference.vertices_shaded)));
  }
  if (draw.fragment.spills != reference.fragment.spills) {
    reasons.emplace_back(draw.fragment.spills ? "spills registers" : "does not spill registers");
  }
  return fmt::format("{}", fmt::join(reasons, "; "));
}

// All of a pass that is not a draw or a dispatch.
Cost rest_of(const PassEstimate& pass) {
  Cost rest = pass.overhead;
  for (const Cost& transfer : pass.transfers) rest += transfer;
  return rest;
}

std::string reason_for(const Difference& place, const Estimate& reference, const Estimate& other) {
  const PassEstimate& before = reference.passes[place.pass];
  const PassEstimate& after = other.passes[place.pass];
  if (place.draw) {
    return after.draws.empty()
               ? reason_by_unit(before.dispatches[*place.draw], after.dispatches[*place.draw])
               : reason_for_draw(before.draws[*place.draw], after.draws[*place.draw]);
  }
  std::string reason = reason_by_unit(rest_of(before), rest_of(after));
  if (before.layout.mode != after.layout.mode) {
    reason += fmt::format("; render mode is {}, not {}", mode_name(after.layout.mode),
                          mode_name(before.layout.mode));
  }
  return reason;
}

std::vector<Difference> largest_differences(const Workload& workload, const Estimate& reference,
                                            const Estimate& other) {
  std::vector<Difference> all;
  for (uint32_t pass = 0; pass < workload.passes.size(); ++pass) {
    all.push_back({pass, std::nullopt, rest_of(reference.passes[pass]).time_ms,
                   rest_of(other.passes[pass]).time_ms});
  }
  for_each_item(workload, [&](DrawRef ref) {
    all.push_back(
        {ref.pass, ref.index, cost_of(reference, ref).time_ms, cost_of(other, ref).time_ms});
  });
  const auto size = [](const Difference& d) { return std::abs(d.time_ms - d.reference_ms); };
  std::erase_if(all, [&](const Difference& difference) { return size(difference) == 0; });
  const size_t kept = std::min(kDifferencesKept, all.size());
  std::ranges::partial_sort(all, all.begin() + kept, std::greater(), size);
  all.resize(kept);
  for (Difference& difference : all) difference.reason = reason_for(difference, reference, other);
  return all;
}

}  // namespace

std::vector<ComparedGpu> compare_gpus(const Workload& workload, std::span<const Gpu> gpus,
                                      PricingCache& cache, const PricingOptions& options) {
  std::vector<ComparedGpu> compared(gpus.size());
  parallel_for(gpus.size(), [&](size_t i) {
    compared[i] = {gpus[i], price(workload, gpus[i], cache, options)};
  });
  for (size_t i = 1; i < compared.size(); ++i) {
    compared[i].reason = reason_by_unit(compared[0].estimate, compared[i].estimate);
    compared[i].differences =
        largest_differences(workload, compared[0].estimate, compared[i].estimate);
  }
  return compared;
}

}  // namespace tilecast::report
