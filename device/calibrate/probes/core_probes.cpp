// Cores, their arithmetic, and the cost of starting work and of moving data to it.

#include <fmt/core.h>

#include <algorithm>

#include "device/calibrate/meter/stopwatch.h"
#include "device/calibrate/meter/work.h"
#include "device/calibrate/probes/probes.h"

namespace tilecast::device {
namespace {

// As in shaders/arithmetic.comp.
enum class Arithmetic : uint8_t {
  kFma,
  kInteger,
  kMixed,
  kInverseSqrt,
  kExp2,
  kLog2,
  kSine,
  kMultiply,
  kDivide,
  kBarrier
};
constexpr double kChains = 8;
constexpr uint32_t kLongTrips = 32768;  // lavapipe ends any loop after 65535
constexpr double kUsPerMs = 1e3;

ComputeProbe arithmetic_probe(Arithmetic step, uint32_t trips = ComputeProbe().trips) {
  return {.shader = "arithmetic.comp", .step = static_cast<uint32_t>(step), .trips = trips};
}

double instruction_gap(Workbench& bench, Arithmetic step) {
  return bench.gap_cycles(arithmetic_probe(step)) / kChains;
}

double instruction_latency(Workbench& bench, Arithmetic step) {
  ComputeProbe probe = arithmetic_probe(step, kLongTrips);
  probe.option = 1;
  return bench.latency_cycles(probe, bench.gpu().core.rules.warp_width);
}

void set_expansion(Workbench& bench, std::string_view operation, std::string_view unit,
                   double instructions) {
  for (const std::string_view each : {"fma", "convert", "special"}) {
    bench.set(fmt::format("core.expansion.{}.{}", operation, each),
              each == unit ? instructions : 0);
  }
}

void measured_expansion(Workbench& bench, std::string_view operation, std::string_view unit,
                        double instructions) {
  set_expansion(bench, operation, unit, 0);
  bench.measured(fmt::format("core.expansion.{}.{}", operation, unit), std::max(instructions, 0.1));
}

// What Vulkan says of a device that is not of the base description's maker.
void adopt_limits(Workbench& bench) {
  VkPhysicalDeviceSubgroupProperties subgroup{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroup};
  vkGetPhysicalDeviceProperties2(bench.device().physical(), &properties);
  const VkPhysicalDeviceLimits& limits = properties.properties.limits;
  bench.set("core.warp_width", subgroup.subgroupSize);
  bench.set("core.wide_warps", 0);
  bench.set("core.max_threads",
            std::max(bench.gpu().core.rules.max_threads, limits.maxComputeWorkGroupInvocations));
  bench.set("core.shared_memory_bytes", limits.maxComputeSharedMemorySize);
  bench.set("core.three_register_slots", 1);
  set_expansion(bench, "shift", "convert", 1);
}

}  // namespace

// One workgroup has one core to itself, and many have all.
void probe_cores(Workbench& bench) {
  if (bench.gpu().vendor_id != bench.device().properties().vendorID) adopt_limits(bench);
  ComputeProbe probe = arithmetic_probe(Arithmetic::kFma, kLongTrips / 8);
  const uint32_t threads = bench.large_group_threads();
  const double one_core_gap = bench.latency_cycles(probe, threads) / threads;
  const double all_cores_gap =
      bench.gap_cycles(arithmetic_probe(Arithmetic::kFma)) / bench.gpu().cores;
  bench.measured("cores", one_core_gap / all_cores_gap);
}

// A step of kInteger has two instructions. Those from kInverseSqrt on have an add beside their own.
void probe_arithmetic(Workbench& bench) {
  const double fma_gap = instruction_gap(bench, Arithmetic::kFma);
  bench.measured("core.fma.per_cycle", 1 / fma_gap);
  const double convert_gap = instruction_gap(bench, Arithmetic::kInteger) / 2;
  bench.measured("core.convert.per_cycle", 1 / convert_gap);
  set_expansion(bench, "integer_add", "convert", 1);
  set_expansion(bench, "logic", "convert", 1);
  const double mixed_gap = instruction_gap(bench, Arithmetic::kMixed) / 3;
  bench.measured("core.issue.per_cycle", 1 / std::min({mixed_gap, fma_gap, convert_gap}));
  const double special_gap = instruction_gap(bench, Arithmetic::kInverseSqrt);
  bench.measured("core.special.per_cycle", 1 / special_gap);
  set_expansion(bench, "inverse_sqrt", "special", 1);
  for (const auto& [name, step] : {std::pair{"exp2", Arithmetic::kExp2},
                                   {"log2", Arithmetic::kLog2},
                                   {"sine", Arithmetic::kSine}}) {
    measured_expansion(bench, name, "special", instruction_gap(bench, step) / special_gap);
  }
  measured_expansion(bench, "integer_multiply", "convert",
                     instruction_gap(bench, Arithmetic::kMultiply) / convert_gap - 1);
  measured_expansion(bench, "integer_divide", "special",
                     instruction_gap(bench, Arithmetic::kDivide) / special_gap);

  const double fma_latency = instruction_latency(bench, Arithmetic::kFma);
  bench.measured("core.fma.latency_cycles", fma_latency);
  bench.measured("core.convert.latency_cycles",
                 instruction_latency(bench, Arithmetic::kInteger) / 2);
  bench.measured("core.special.latency_cycles",
                 instruction_latency(bench, Arithmetic::kInverseSqrt) - fma_latency);
  const uint32_t warp_width = bench.gpu().core.rules.warp_width;
  bench.measured(
      "core.issue.latency_cycles",
      bench.latency_cycles(arithmetic_probe(Arithmetic::kFma, kLongTrips), warp_width) / kChains);
  const ComputeProbe barriers = arithmetic_probe(Arithmetic::kBarrier, kLongTrips / 32);
  bench.measured("core.barrier_cycles", bench.latency_cycles(barriers, barriers.group_threads));
}

void probe_launches(Workbench& bench) {
  constexpr uint32_t kMostDispatches = 1024;
  constexpr uint32_t kGroupsInRow = 1024;
  ComputeProbe nothing = arithmetic_probe(Arithmetic::kFma, 0);
  nothing.group_threads = 1;
  std::array<uint32_t, 4> arguments{};
  const MeasuredKernel empty = Workbench::kernel_of(nothing, arguments);
  const ReadyKernel kernel(bench.device(), empty);
  const double dispatch_ms =
      bench.ms_per_unit(kMostDispatches, [&](Commands& commands, uint32_t count) {
        for (uint32_t index = 0; index < count; ++index) {
          commands.barrier();
          kernel.record(commands, {1, 1, 1});
        }
      });
  bench.measured("schedule.dispatch_us", dispatch_ms * kUsPerMs);
  const double row_ms = bench.ms_per_unit(kMostDispatches, [&](Commands& commands, uint32_t rows) {
    kernel.record(commands, {kGroupsInRow, rows, 1});
  });
  bench.measured("compute.group_cycles",
                 row_ms / kGroupsInRow * bench.gpu().cores / cycle_ms(bench.gpu()));
  constexpr uint64_t kSubmits = 16;
  const double submit_ms =
      bench.time_ms({.each_bulk = {MeasuredSubmit{empty}}, .bulks = kSubmits}) / kSubmits;
  bench.measured("host.submit_us", (submit_ms - dispatch_ms) * kUsPerMs);
}

void probe_transfers(Workbench& bench) {
  constexpr uint64_t kBytes = 8 << 20;
  const auto gb_per_s = [](double time_ms) { return kBytes / time_ms * 1e-6; };
  bench.set("host.unified_memory",
            bench.device().properties().deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
  const double host_ms = bench.time_ms({.before = {MeasuredTransfer{kBytes}}});
  bench.measured("host.copy_gb_per_s", gb_per_s(host_ms));
  ReadyTransfer transfer(bench.device(), {kBytes}, false);
  const double link_ms =
      bench.time_ms([&] { return elapsed_ms([&] { transfer.copy_on_link(); }); });
  const double submit_ms = std::min(bench.gpu().host.submit_us / kUsPerMs, link_ms / 2);
  bench.measured("host.link_gb_per_s", gb_per_s(link_ms - submit_ms));
}

}  // namespace tilecast::device
