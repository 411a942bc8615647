#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "device/calibrate/meter/stopwatch.h"
#include "device/calibrate/meter/work.h"
#include "device/calibrate/probes/probes.h"
#include "device/vulkan/queries.h"
#include "gpu/schema.h"

namespace tilecast::device {
namespace {

constexpr double kLeastRunMs = 12;       // shorter runs end before all of a CPU's cores have woken
constexpr uint32_t kMostGroups = 65535;  // that every device takes
constexpr uint64_t kResultBytes = 1 << 16;

}  // namespace

std::span<const uint32_t> Workbench::spirv(std::string_view file) {
  static const std::map<std::string_view, std::vector<uint32_t>> kShaders = {
#include "embedded_shaders.inc"
  };
  return kShaders.at(file);
}

MeasuredKernel Workbench::kernel_of(const ComputeProbe& probe, std::array<uint32_t, 4>& arguments) {
  arguments = {probe.trips, probe.mask, probe.stride, 0};
  return {.spirv = spirv(probe.shader),
          .constants = {probe.group_threads, probe.step, probe.option},
          .push_constants = bytes_of(arguments),
          .buffers = {{.binding = 0, .size_bytes = kResultBytes},
                      {.binding = 1, .contents = bytes_of(probe.words)}},
          .group_size = {probe.group_threads, 1, 1}};
}

uint32_t Workbench::large_group_threads() const {
  constexpr uint32_t kEnoughThreads = 512;
  const VkPhysicalDeviceLimits& limits = device_.properties().limits;
  return std::min(
      {limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0], kEnoughThreads});
}

double Workbench::note(const Timing& timing) {
  spread_ = std::max(std::exchange(timed_since_reading_, true) ? spread_ : 0, timing.spread);
  return timing.time_ms;
}

double Workbench::time_ms(const std::function<double()>& run_ms) {
  return note(repeat(run_ms, repeat_ms_));
}

double Workbench::time_ms(const MeasuredOperation& operation) {
  return note(time_operation(device_, operation, repeat_ms_));
}

double Workbench::ms_per_unit(uint32_t most_units,
                              const std::function<void(Commands&, uint32_t)>& record) {
  uint32_t units = 1;
  const auto run_ms = [&] {
    return time_commands_ms(device_, [&](Commands& commands) { record(commands, units); });
  };
  while (2 * units <= most_units && repeat(run_ms, 0).time_ms < kLeastRunMs) units *= 2;
  return time_ms(run_ms) / units;
}

double Workbench::gap_cycles(const ComputeProbe& probe) {
  constexpr uint32_t kGroupsPerCore = 8;
  const uint32_t unit_groups = kGroupsPerCore * gpu().cores;
  std::array<uint32_t, 4> arguments{};
  const ReadyKernel kernel(device_, kernel_of(probe, arguments));
  const double unit_ms =
      ms_per_unit(kMostGroups / unit_groups, [&](Commands& commands, uint32_t units) {
        kernel.record(commands, {units * unit_groups, 1, 1});
      });
  return unit_ms / cycle_ms(gpu()) /
         (kGroupsPerCore * probe.group_threads * probe.trips * kStepsPerTrip);
}

double Workbench::latency_cycles(ComputeProbe probe, uint32_t group_threads) {
  probe.group_threads = group_threads;
  std::array<uint32_t, 4> arguments{};
  const ReadyKernel kernel(device_, kernel_of(probe, arguments));
  const auto record = [&](Commands& commands) { kernel.record(commands, {1, 1, 1}); };
  return time_ms([&] { return time_commands_ms(device_, record); }) / cycle_ms(gpu()) /
         (probe.trips * kStepsPerTrip);
}

void Workbench::set(std::string_view key, double value) {
  const KeyId id = find_key(key);
  const KeyInfo& info = gpu_keys()[id];
  if (info.type != KeyType::kReal) value = std::round(value);
  set_value(
      result_.gpu, id, std::clamp(value, info.min, info.max),
      {Evidence::kFitted, std::string("microbenchmarks on ") + device_.properties().deviceName});
}

void Workbench::measured(std::string_view key, double value) {
  set(key, value);
  const KeyId id = find_key(key);
  result_.readings.push_back(
      {std::string(key), get_value(gpu(), id), std::string(gpu_keys()[id].unit), spread_});
  timed_since_reading_ = false;
}

Calibration run_probes(const Device& device, const Gpu& base, const CalibrationOptions& options) {
  // Later ones use what earlier ones have found.
  constexpr std::pair<std::string_view, void (*)(Workbench&)> kProbes[] = {
      {"cores", probe_cores},
      {"arithmetic", probe_arithmetic},
      {"launches", probe_launches},
      {"loads", probe_loads},
      {"caches", probe_caches},
      {"bandwidths", probe_bandwidths},
      {"atomics", probe_atomics},
      {"transfers", probe_transfers},
      {"pixels, triangles, textures and passes", probe_graphics}};
  Workbench bench(device, base, options.repeat_ms);
  for (size_t index = 0; index < std::size(kProbes); ++index) {
    options.progress(index, std::size(kProbes), kProbes[index].first);
    kProbes[index].second(bench);
  }
  return bench.take();
}

}  // namespace tilecast::device
