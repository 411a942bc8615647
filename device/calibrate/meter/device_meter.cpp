#include "device/calibrate/meter.h"
#include "device/calibrate/meter/stopwatch.h"
#include "device/calibrate/meter/work.h"
#include "device/calibrate/probes/probes.h"
#include "device/vulkan/queries.h"

namespace tilecast::device {
namespace {

constexpr double kMeasurementBudgetMs = 500;

class DeviceMeter : public Meter {
 public:
  // A user's kernel may reach beyond the buffers that it is given.
  explicit DeviceMeter(const std::string& name)
      : device_({.name = name, .robust_buffer_access = true}) {}

  std::string device_name() const override { return device_.properties().deviceName; }
  uint32_t vendor_id() const override { return device_.properties().vendorID; }

  Timing time_kernel(const MeasuredKernel& kernel) const override {
    const ReadyKernel ready(device_, kernel);
    const auto record = [&](Commands& commands) { ready.record(commands, kernel.groups); };
    return repeat([&] { return time_commands_ms(device_, record); }, kMeasurementBudgetMs);
  }

  Timing time_operation(const MeasuredOperation& operation) const override {
    return device::time_operation(device_, operation, kMeasurementBudgetMs);
  }

  Calibration calibrate(const Gpu& base, const CalibrationOptions& options) const override {
    return run_probes(device_, base, options);
  }

 private:
  Device device_;
};

}  // namespace
}  // namespace tilecast::device

tilecast::device::Meter* tilecast_new_meter(const char* device_name) {
  return new tilecast::device::DeviceMeter(device_name);
}
