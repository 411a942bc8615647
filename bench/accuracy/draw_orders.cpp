#include <fmt/core.h>

#include <array>

#include "base/error.h"
#include "bench/accuracy/experiments.h"
#include "gpu/presets.h"
#include "report/fit/csv.h"
#include "tile_model/price.h"

namespace tilecast::bench {
namespace {

struct DenseDevice {
  std::string_view name;  // in the table
  std::string_view gpu;
  int noise_octaves = 0;
  bool fragment_phase_only = false;
};

constexpr DenseDevice kDenseDevices[] = {{"Mali-G57", "mali-g57", 4},
                                         {"Mali-G610", "mali-g610", 8},
                                         {"Adreno 660", "adreno-660", 8},
                                         {"PowerVR BXM-8-256", "powervr-bxm-8-256", 8, true},
                                         {"Apple M1", "apple-m1", 8}};

double measured_order_ms(const report::CsvTable& table, const DenseDevice& device, std::string_view order) {
  for (size_t row = 0; row < table.size(); ++row) {
    const std::string benchmark = table.text(row, "benchmark");
    if (table.text(row, "gpu") == device.name && benchmark.starts_with("scene_4.7m_triangles.alu_fs") &&
        benchmark.find(fmt::format("early_z_{}.1920x1080", order)) != std::string::npos) {
      return table.number(row, "value");
    }
  }
  throw InputError(fmt::format("microbenchmarks.csv has no dense scene for {}", device.name));
}

double predicted_order_ms(const Captures& captures, const DenseDevice& device, std::string_view order) {
  const Workload frame = captures.bundled_scene(fmt::format("dense --noise {} --order {}", device.noise_octaves, order));
  PricingCache cache;
  double time_ms = 0;
  for (const PassEstimate& pass : price(frame, load_gpu(device.gpu), cache).passes) {
    time_ms += device.fragment_phase_only ? pass.phase(Queue::kFragment).work_ms : pass.time_ms;
  }
  return time_ms;
}

}  // namespace

std::vector<OrderRatio> compare_draw_orders(const Captures& captures) {
  const report::CsvTable table(captures.reference("microbenchmarks.csv"), std::array<std::string_view, 1>{"benchmark"});
  std::vector<OrderRatio> ratios;
  for (const DenseDevice& device : kDenseDevices) {
    ratios.push_back({std::string(device.gpu),
                      measured_order_ms(table, device, "back_to_front") / measured_order_ms(table, device, "front_to_back"),
                      predicted_order_ms(captures, device, "back-to-front") / predicted_order_ms(captures, device, "front-to-back")});
  }
  return ratios;
}

}  // namespace tilecast::bench
