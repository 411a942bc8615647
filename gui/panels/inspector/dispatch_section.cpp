#include "gui/panels/inspector/dispatch_section.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gui/widgets/plot.h"
#include "gui/widgets/text.h"
#include "report/edits/work_items.h"

namespace tilecast::gui {
namespace {

void draw_roofline(const kernel::Roofline& roof) {
  section("Roofline", "Under the slope DRAM is the nearer limit, and under the flat, arithmetic.");
  if (roof.flops <= 0) return wrapped("It does no floating-point arithmetic.", kFaint);
  constexpr double kSurround = 4;
  const double ridge = roof.ridge_flops_per_byte;
  const double left = std::min(ridge, roof.flops_per_dram_byte) / kSurround;
  const double right = std::max(ridge, roof.flops_per_dram_byte) * kSurround;
  draw_plot({.curve = {ImVec2(left, roof.peak_gflops * left / ridge),
                       ImVec2(ridge, roof.peak_gflops), ImVec2(right, roof.peak_gflops)},
             .point = ImVec2(roof.flops_per_dram_byte, roof.gflops),
             .point_name = "this dispatch",
             .x_title = "FLOP for each byte of DRAM",
             .y_title = fmt::format("GFLOP/s: {} of the {} that the roof allows",
                                    format_count(roof.gflops), format_count(roof.roof_gflops)),
             .logarithmic = true});
}

}  // namespace

void draw_dispatch(DispatchSectionState& state, const Snapshot& now, report::DrawRef ref) {
  const DispatchWork& work = now.workload->passes[ref.pass].dispatches[ref.index];
  if (report::module_of(*now.workload, work.kernel) == nullptr || !work.kernel.profile) return;
  const auto& [time, roof] = state.kernel.get({now.serial, ref}, [&] {
    const kernel::SampledKernel sampled{now.workload->shaders[work.kernel.shader].module,
                                        *work.kernel.profile, work.groups};
    const kernel::KernelEstimate estimate = kernel::estimate_kernel(sampled, now.gpu);
    return DispatchSectionState::Kernel{estimate.time,
                                        kernel::roofline(sampled, estimate, now.gpu)};
  });
  {
    const Facts facts("waves");
    facts.add("Waves", fmt::format("{:.3g}", time.waves),
              "How many times the cores are filled with workgroups.");
    facts.add(
        "Tail", format_ms(time.tail_ms),
        "Added to its pass by a last wave that leaves cores idle, unless other work fills them.");
  }
  draw_roofline(roof);
}

}  // namespace tilecast::gui
