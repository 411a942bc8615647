#include "report/advice/frame_report.h"

#include <fmt/core.h>

#include "base/error.h"
#include "report/study/desktop_path.h"

namespace tilecast::report {
namespace {

DrawRef one_draw(const Workload& workload, const std::string& target) {
  const std::vector<DrawRef> draws = select(workload, target).draws;
  if (draws.size() == 1) return draws[0];
  throw InputError(fmt::format("'{}' names {} draws: choose one as PASS.DRAW, such as {}", target,
                               draws.size(), number_of(draws.empty() ? DrawRef{} : draws[0])));
}

}  // namespace

FrameReport report_on(const AnalysedFrame& analysed, const Gpu& gpu, const Estimate& estimate,
                      PricingCache& cache, const ReportRequest& request) {
  const Workload& workload = analysed.workload;
  FrameReport report{{workload, gpu, estimate},
                     request,
                     list_unmodelled(workload),
                     desktop_path_signs(workload, gpu)};
  if (analysed.original) {
    report.without_what_ifs = Cost(price(*analysed.original, gpu, cache, request.pricing));
  }
  if (request.findings > 0 && request.pricing.detailed) {
    // Fixes are priced in closed form, so the frame that they are held against must be too.
    report.findings = advise({workload, gpu, price(workload, gpu, cache)}, cache, request.findings);
  } else if (request.findings > 0) {
    report.findings = advise(report, cache, request.findings);
  }
  if (request.group_by) report.groups = group_work(report, *request.group_by);
  if (request.fps) report.headroom = headroom(report, cache, *request.fps);
  if (!request.draw.empty()) report.draw = one_draw(workload, request.draw);
  if (request.sensitivity) {
    SensitivityScope scope;
    if (report.draw) scope = {report.draw->pass, report.draw->index};
    report.levers = sensitivity(workload, gpu, cache, scope);
  }
  return report;
}

}  // namespace tilecast::report
