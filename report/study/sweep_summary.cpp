#include "report/study/sweep_summary.h"

#include <algorithm>

namespace tilecast::report {
namespace {

class Surface {
 public:
  Surface(const Sweep& sweep, uint32_t gpu)
      : sweep_(sweep), total_ms_(sweep.point_count()), worst_ms_(sweep.point_count()) {
    for (const SweepRow& row : sweep.rows()) {
      if (row.gpu != gpu) continue;
      total_ms_[row.point] += row.time_ms;
      worst_ms_[row.point] = std::max(worst_ms_[row.point], row.worst_ms);
    }
    for (size_t axis = 0; axis < sweep.axes().size(); ++axis) {
      double rise_ms = 0;
      for (size_t point = 0; point < total_ms_.size(); ++point) {
        if (sweep.position(point, axis) > 0) {
          rise_ms += total_ms_[point] - total_ms_[point - sweep.stride(axis)];
        }
      }
      less_is_stronger_.push_back(rise_ms > 0);
    }
  }

  Knee knee(size_t axis) const {
    size_t point = std::ranges::min_element(total_ms_) - total_ms_.begin();
    const double best_ms = total_ms_[point];
    while (const auto next = step(point, axis, true)) point = *next;
    Knee knee{point};
    for (auto next = step(point, axis, false);
         next && total_ms_[*next] * (1 - kFlatGainShare) <= best_ms;
         next = step(*next, axis, false)) {
      knee = {*next, true};
    }
    return knee;
  }

  bool is_smallest(size_t point, double target_ms) const {
    for (size_t axis = 0; axis < sweep_.axes().size(); ++axis) {
      const std::optional<size_t> weaker = step(point, axis, false);
      if (weaker && worst_ms_[*weaker] <= target_ms) return false;
    }
    return worst_ms_[point] <= target_ms;
  }

 private:
  std::optional<size_t> step(size_t point, size_t axis, bool stronger) const {
    const bool up = stronger != less_is_stronger_[axis];
    const size_t end = up ? sweep_.axes()[axis].values.size() - 1 : 0;
    if (sweep_.position(point, axis) == end) return std::nullopt;
    return up ? point + sweep_.stride(axis) : point - sweep_.stride(axis);
  }

  const Sweep& sweep_;
  std::vector<double> total_ms_;
  std::vector<double> worst_ms_;
  std::vector<bool> less_is_stronger_;  // by axis, as for a latency
};

}  // namespace

SweepSummary summarise_sweep(const Sweep& sweep, uint32_t gpu, std::optional<double> target_ms) {
  const Surface surface(sweep, gpu);
  SweepSummary summary;
  for (size_t axis = 0; axis < sweep.axes().size(); ++axis) {
    summary.knees.push_back(surface.knee(axis));
  }
  for (size_t point = 0; target_ms && point < sweep.point_count(); ++point) {
    if (surface.is_smallest(point, *target_ms)) summary.smallest.push_back(point);
  }
  return summary;
}

}  // namespace tilecast::report
