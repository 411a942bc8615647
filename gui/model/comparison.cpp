#include "gui/model/comparison.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "gpu/presets.h"
#include "report/edits/work_items.h"

namespace tilecast::gui {

GpuComparison compare_with_gpus(const Snapshot& shown, std::span<const std::string> names) {
  std::vector<Gpu> gpus = {shown.gpu};
  for (const std::string& name : names) gpus.push_back(load_gpu(name));
  GpuComparison comparison{report::compare_gpus(*shown.workload, gpus, *shown.cache)};
  report::for_each_item(*shown.workload,
                        [&](report::DrawRef ref) { comparison.draws.push_back(ref); });
  std::ranges::stable_sort(comparison.draws, std::greater(), [&](report::DrawRef ref) {
    const double own_ms = report::cost_of(shown.estimate, ref).time_ms;
    double widest_ms = 0;
    for (const report::ComparedGpu& other : comparison.gpus) {
      widest_ms =
          std::max(widest_ms, std::abs(report::cost_of(other.estimate, ref).time_ms - own_ms));
    }
    return widest_ms;
  });
  return comparison;
}

CaptureComparison compare_with_capture(const Snapshot& shown, const Revision& other) {
  const Estimate before = price(*other.workload, shown.gpu, *other.cache);
  return {before, report::diff_frames({*other.workload, shown.gpu, before}, shown.priced())};
}

}  // namespace tilecast::gui
