// Measurements on a real Vulkan device. They live in a library that is loaded when one is asked
// for, so that nothing else waits for the Vulkan loader or needs it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "gpu/gpu.h"

namespace tilecast::device {

// Other programs only ever add time, so the fastest repeat is the measurement.
struct Timing {
  double time_ms = 0;
  double spread = 0;  // the median repeat over the fastest, less one
  uint32_t repeats = 0;
};

struct MeasuredBuffer {
  uint32_t set = 0;
  uint32_t binding = 0;
  bool uniform = false;
  uint64_t size_bytes = 0;
  std::span<const std::byte> contents;  // followed by zeros
};

struct MeasuredKernel {
  std::span<const uint32_t> spirv;
  std::string entry_point = "main";
  std::vector<uint32_t> constant_ids;
  std::vector<uint32_t> constants;
  std::span<const std::byte> push_constants;
  std::vector<MeasuredBuffer> buffers;
  std::array<uint32_t, 3> groups{1, 1, 1};
  std::array<uint32_t, 3> group_size{1, 1, 1};
  uint32_t shared_bytes = 0;
};

struct MeasuredTransfer {
  uint64_t bytes = 0;
  bool to_device = true;
};

// Kernels that are submitted together, with barriers between them, and waited for.
using MeasuredSubmit = std::vector<MeasuredKernel>;
using MeasuredStep = std::variant<MeasuredTransfer, MeasuredSubmit>;

struct MeasuredOperation {
  std::vector<MeasuredStep> before;
  std::vector<MeasuredStep> each_bulk;
  std::vector<MeasuredStep> after;
  uint64_t bulks = 1;
  bool overlapped = false;
  bool unified_memory = true;
};

// One figure of a calibration.
struct Reading {
  std::string name;
  double value = 0;
  std::string unit;
  double spread = 0;  // the largest of its timings'
};

struct Calibration {
  Gpu gpu;
  std::vector<Reading> readings;
};

struct CalibrationOptions {
  double repeat_ms = 400;  // for how long each microbenchmark is repeated, if that is over 3 times
  // Called as each of `count` groups of microbenchmarks starts.
  std::function<void(size_t index, size_t count, std::string_view name)> progress;
};

// All methods throw InputError for what the device cannot run.
class Meter {
 public:
  virtual ~Meter() = default;

  virtual std::string device_name() const = 0;
  virtual uint32_t vendor_id() const = 0;
  // Between timestamps on the device.
  virtual Timing time_kernel(const MeasuredKernel& kernel) const = 0;
  // By the host's clock.
  virtual Timing time_operation(const MeasuredOperation& operation) const = 0;
  // What no microbenchmark shows stays as `base` has it, the clock among it.
  virtual Calibration calibrate(const Gpu& base, const CalibrationOptions& options) const = 0;
};

// `name` is part of a device's name; empty takes the most capable. Throws if there is no device.
std::unique_ptr<Meter> open_meter(const std::string& name);

}  // namespace tilecast::device

extern "C" [[gnu::visibility("default")]] tilecast::device::Meter* tilecast_new_meter(
    const char* device_name);
