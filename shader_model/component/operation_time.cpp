#include "shader_model/component/operation_time.h"

#include <fmt/core.h>

#include <algorithm>

#include "shader_model/component/formulas.h"
#include "shader_model/kernel/launch/kernel_estimate.h"
#include "shader_model/kernel/timing/bottlenecks.h"

namespace tilecast::component {
namespace {

// The resources that can work on different bulks at once.
struct Load {
  double host_ms = 0;
  double link_ms = 0;
  double gpu_ms = 0;
  double dram_bytes = 0;
};

struct PricedWork {
  Load load;
  std::string bottleneck;
};

class WorkPricer {
 public:
  WorkPricer(const Gpu& gpu, const HostLink& host, std::vector<std::string>& assumptions)
      : gpu_(gpu), host_(host), assumptions_(assumptions) {}

  PricedWork operator()(const Transfer& transfer) const {
    const TransferTime time = transfer_time(transfer.bytes, host_);
    // A copy in unified memory both reads and writes it.
    const double dram_bytes = transfer.bytes * (host_.unified_memory ? 2 : 1);
    return {{.host_ms = time.host_ms, .link_ms = time.link_ms, .dram_bytes = dram_bytes},
            "transfer"};
  }

  PricedWork operator()(const Submit&) const { return {{.gpu_ms = submit_ms(host_)}, "launch"}; }

  PricedWork operator()(const KernelRun& run) const {
    const kernel::Kernel loaded = load_kernel(run.source, gpu_.core.rules);
    const kernel::SampledKernel sampled = sample_kernel(loaded, run.launch);
    for (const std::string& assumption : sampled.assumptions) {
      assumptions_.push_back(
          fmt::format("{}: {}", run.source.file.filename().string(), assumption));
    }
    return price(estimate_kernel(sampled, gpu_).dispatch);
  }

  PricedWork operator()(const auto& formula) const {
    return price(dispatch_of(formula, gpu_.core.rules));
  }

 private:
  PricedWork price(const kernel::Dispatch& dispatch) const {
    const kernel::DispatchTime time = dispatch_time(dispatch, gpu_);
    return {{.gpu_ms = time.total_ms(), .dram_bytes = time.dram_read_bytes + time.dram_write_bytes},
            std::string(part_name(main_part(rank_bottlenecks(dispatch, gpu_))))};
  }

  const Gpu& gpu_;
  const HostLink& host_;
  std::vector<std::string>& assumptions_;
};

}  // namespace

OperationTime operation_time(const Operation& operation, const Gpu& gpu) {
  HostLink host = gpu.host;
  host.unified_memory = operation.unified_memory.value_or(host.unified_memory);
  OperationTime total{.unified_memory = host.unified_memory};
  Load bulk;
  double longest_ms = -1;
  for (const Step& step : operation.steps) {
    const auto [load, bottleneck] = std::visit(WorkPricer(gpu, host, total.assumptions), step.work);
    const double runs = step.phase == Phase::kEachBulk ? operation.bulks : 1;
    const double time_ms = load.host_ms + load.link_ms + load.gpu_ms;
    total.steps.push_back({step.name, runs, time_ms, bottleneck});
    total.time_ms += runs * time_ms;
    if (runs * time_ms > longest_ms) total.bottleneck = bottleneck;
    longest_ms = std::max(longest_ms, runs * time_ms);
    if (step.phase != Phase::kEachBulk) continue;
    bulk = {bulk.host_ms + load.host_ms, bulk.link_ms + load.link_ms, bulk.gpu_ms + load.gpu_ms,
            bulk.dram_bytes + load.dram_bytes};
  }
  if (operation.overlapped) {
    // After the first, a bulk ends as often as the busiest resource can finish one.
    const double serial_ms = bulk.host_ms + bulk.link_ms + bulk.gpu_ms;
    const double interval_ms = std::max(
        {bulk.host_ms, bulk.link_ms, bulk.gpu_ms, bulk.dram_bytes / dram_bytes_per_ms(gpu)});
    total.hidden_ms = (operation.bulks - 1) * std::max(serial_ms - interval_ms, 0.0);
    total.time_ms -= total.hidden_ms;
  }
  return total;
}

}  // namespace tilecast::component
