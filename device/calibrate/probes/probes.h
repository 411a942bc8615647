// The microbenchmarks, and what each says about a GPU description.
#pragma once

#include <string>
#include <string_view>

#include "device/calibrate/meter.h"
#include "device/vulkan/commands.h"

namespace tilecast::device {

Calibration run_probes(const Device& device, const Gpu& base, const CalibrationOptions& options);

// A compute microbenchmark, as shaders/probe.glsl takes it.
struct ComputeProbe {
  std::string_view shader;
  uint32_t step = 0;
  uint32_t option = 0;
  uint32_t mask = 0;
  uint32_t stride = 0;
  std::span<const uint32_t> words;
  uint32_t group_threads = 128;  // the most that every device takes
  uint32_t trips = 32;
};

inline constexpr uint32_t kStepsPerTrip = 8;

// Runs microbenchmarks, and writes their results into a description. Cycles are those of its clock.
class Workbench {
 public:
  Workbench(const Device& device, const Gpu& base, double repeat_ms)
      : device_(device), repeat_ms_(repeat_ms), result_{base} {}

  const Device& device() const { return device_; }
  const Gpu& gpu() const { return result_.gpu; }
  uint32_t large_group_threads() const;  // enough to keep one core busy
  Calibration take() { return std::move(result_); }

  static std::span<const uint32_t> spirv(std::string_view file);
  // With its buffers. `arguments` must outlive it.
  static MeasuredKernel kernel_of(const ComputeProbe& probe, std::array<uint32_t, 4>& arguments);

  double time_ms(const std::function<double()>& run_ms);
  double time_ms(const MeasuredOperation& operation);
  // Of one unit of work, with so many units recorded that fixed costs do not count.
  double ms_per_unit(uint32_t most_units, const std::function<void(Commands&, uint32_t)>& record);

  // A core's time for one thread's step while the GPU is full, and that of a step that runs alone.
  double gap_cycles(const ComputeProbe& probe);
  double latency_cycles(ComputeProbe probe, uint32_t group_threads);

  // Within the key's bounds. A reading has the spread of the timings since the one before it.
  void set(std::string_view key, double value);
  void measured(std::string_view key, double value);

 private:
  double note(const Timing& timing);

  const Device& device_;
  double repeat_ms_;
  Calibration result_;
  double spread_ = 0;
  bool timed_since_reading_ = false;
};

void probe_cores(Workbench& bench);
void probe_arithmetic(Workbench& bench);
void probe_launches(Workbench& bench);
void probe_loads(Workbench& bench);
void probe_caches(Workbench& bench);
void probe_bandwidths(Workbench& bench);
void probe_atomics(Workbench& bench);
void probe_transfers(Workbench& bench);
void probe_graphics(Workbench& bench);

}  // namespace tilecast::device
