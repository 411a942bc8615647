#include "gui/model/timeline.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tilecast::gui {
namespace {

constexpr double kBytesPerMsInGbPerS = 1e6;
constexpr double kDeepestZoom = 1e5;

void add_items(Lane& lane, const PassEstimate& pass, Queue queue) {
  const Slice whole = lane.passes.back();
  const double stretch = whole.length_ms() / pass.phase(queue).work_ms;
  double at_ms = whole.start_ms;
  const auto add = [&](uint32_t item, double work_ms, Unit unit) {
    const double end_ms = std::min(at_ms + work_ms * stretch, whole.end_ms);
    if (end_ms > at_ms) lane.items.push_back({{at_ms, end_ms}, whole.pass, item, unit});
    at_ms = end_ms;
  };
  for (uint32_t i = 0; i < pass.draws.size(); ++i) {
    const DrawEstimate& draw = pass.draws[i];
    add(i, queue == Queue::kGeometry ? draw.geometry_ms : draw.fragment_ms, draw.bottleneck);
  }
  for (uint32_t i = 0; i < pass.dispatches.size(); ++i) {
    add(i, pass.dispatches[i].time_ms, pass.dispatches[i].bottleneck);
  }
}

void add_traffic(Timeline& timeline, const Estimate& estimate) {
  std::map<double, Traffic> changes;  // of bytes in a millisecond, by time
  for (const PassEstimate& pass : estimate.passes) {
    for (const Phase& phase : pass.phases) {
      const double length_ms = phase.end_ms - phase.start_ms;
      if (phase.work_ms <= 0 || length_ms <= 0) continue;
      const Traffic rate{phase.dram.read_bytes / length_ms, phase.dram.write_bytes / length_ms};
      changes[phase.start_ms] += rate;
      changes[phase.end_ms] += {-rate.read_bytes, -rate.write_bytes};
    }
  }
  Traffic rate;
  double from_ms = 0;
  for (const auto& [at_ms, change] : changes) {
    timeline.traffic.push_back({{from_ms, at_ms},
                                rate.read_bytes / kBytesPerMsInGbPerS,
                                rate.write_bytes / kBytesPerMsInGbPerS});
    timeline.most_gb_per_s =
        std::max(timeline.most_gb_per_s, rate.total_bytes() / kBytesPerMsInGbPerS);
    rate += change;
    from_ms = at_ms;
  }
}

}  // namespace

Timeline build_timeline(const Estimate& estimate) {
  Timeline timeline;
  for (size_t queue = 0; queue < kQueueCount; ++queue) {
    Lane& lane = timeline.lanes[queue];
    for (uint32_t pass = 0; pass < estimate.passes.size(); ++pass) {
      const Phase& phase = estimate.passes[pass].phases[queue];
      if (phase.work_ms <= 0) continue;
      lane.passes.push_back({{phase.start_ms, phase.end_ms}, pass, 0, phase.limiting.largest()});
      add_items(lane, estimate.passes[pass], static_cast<Queue>(queue));
    }
    std::ranges::stable_sort(lane.passes, {}, &Slice::start_ms);
    std::ranges::stable_sort(lane.items, {}, &Slice::start_ms);
  }
  add_traffic(timeline, estimate);
  return timeline;
}

std::vector<FoldedSlices> fold(std::span<const Slice> slices, TimeRange view, double least_ms) {
  std::vector<FoldedSlices> folded;
  auto slice = std::ranges::upper_bound(slices, view.start_ms, {}, &Slice::end_ms);
  for (; slice != slices.end() && slice->start_ms < view.end_ms; ++slice) {
    FoldedSlices* last = folded.empty() ? nullptr : &folded.back();
    if (last != nullptr && slice->length_ms() < least_ms &&
        slice->start_ms - last->start_ms < least_ms) {
      last->end_ms = slice->end_ms;
      ++last->count;
      if (slice->length_ms() > last->longest->length_ms()) last->longest = &*slice;
    } else {
      folded.push_back({{slice->start_ms, slice->end_ms}, &*slice});
    }
  }
  return folded;
}

TimeRange zoomed(TimeRange view, double factor, double pivot_ms, double whole_ms) {
  const double length_ms = std::clamp(view.length_ms() / factor, whole_ms / kDeepestZoom, whole_ms);
  const double start_ms = pivot_ms - (pivot_ms - view.start_ms) * length_ms / view.length_ms();
  return panned({start_ms, start_ms + length_ms}, 0, whole_ms);
}

TimeRange panned(TimeRange view, double shift_ms, double whole_ms) {
  const double length_ms = std::min(view.length_ms(), whole_ms);
  const double start_ms = std::clamp(view.start_ms + shift_ms, 0.0, whole_ms - length_ms);
  return {start_ms, start_ms + length_ms};
}

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double digit : {1, 2, 5}) {
    if (digit * power >= least) return digit * power;
  }
  return 10 * power;
}

}  // namespace tilecast::gui
