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

// The source gave each GPU a shader of its own weight; these octaves are about as heavy.
constexpr DenseDevice kDenseDevices[] = {{"Mali-G57", "mali-g57", 1},
                                         {"Mali-G610", "mali-g610", 8},
                                         {"Adreno 660", "adreno-660", 8},
                                         {"PowerVR BXM-8-256", "powervr-bxm-8-256", 8, true},
                                         {"Apple M1", "apple-m1", 8}};

double measured_order_ms(const report::CsvTable& table, const DenseDevice& device,
                         std::string_view order, std::string_view size) {
  for (size_t row = 0; row < table.size(); ++row) {
    const std::string benchmark = table.text(row, "benchmark");
    if (table.text(row, "gpu") == device.name &&
        benchmark.starts_with("scene_4.7m_triangles.alu_fs") &&
        benchmark.find(fmt::format("early_z_{}.{}", order, size)) != std::string::npos) {
      return table.number(row, "value");
    }
  }
  throw InputError(fmt::format("microbenchmarks.csv has no dense scene for {}", device.name));
}

double predicted_order_ms(const Captures& captures, const DenseDevice& device,
                          std::string_view order, std::string_view size) {
  const Workload frame = captures.bundled_scene(
      fmt::format("dense --noise {} --order {} --size {}", device.noise_octaves, order, size));
  PricingCache cache;
  double time_ms = 0;
  for (const PassEstimate& pass : price(frame, load_gpu(device.gpu), cache).passes) {
    time_ms += device.fragment_phase_only ? pass.phase(Queue::kFragment).work_ms : pass.time_ms;
  }
  return time_ms;
}

}  // namespace

std::vector<OrderRatio> compare_draw_orders(const Captures& captures) {
  const report::CsvTable table(captures.reference("microbenchmarks.csv"),
                               std::array<std::string_view, 1>{"benchmark"});
  std::vector<OrderRatio> ratios;
  for (const DenseDevice& device : kDenseDevices) {
    for (const std::string_view size : {"960x540", "1920x1080", "3840x2160"}) {
      ratios.push_back({std::string(device.gpu), std::string(size),
                        measured_order_ms(table, device, "back_to_front", size) /
                            measured_order_ms(table, device, "front_to_back", size),
                        predicted_order_ms(captures, device, "back-to-front", size) /
                            predicted_order_ms(captures, device, "front-to-back", size)});
    }
  }
  return ratios;
}

}  // namespace tilecast::bench
