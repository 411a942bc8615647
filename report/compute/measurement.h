// Runs on a device what the models only estimate. These throw InputError.
#pragma once

#include <string>

#include "device/calibrate/meter.h"
#include "shader_model/component/operation.h"

namespace tilecast::report {

device::Timing measure_kernel(const kernel::Kernel& kernel, const kernel::Launch& launch,
                              const device::Meter& meter);

device::Timing measure_operation(const component::Operation& operation, const Gpu& gpu,
                                 const device::Meter& meter);

// The preset that the device's name points to, or else the default one.
std::string nearest_preset(const device::Meter& meter);

// A description of the meter's device, with all that cannot be measured taken from `base`.
device::Calibration calibrate(const device::Meter& meter, const Gpu& base, const std::string& name,
                              const device::CalibrationOptions& options);

}  // namespace tilecast::report
