// The reports of `kernel` and `calibrate`.
#pragma once

#include <string>

#include "report/compute/kernel_study.h"
#include "report/output/page.h"

namespace tilecast::report {

// With several variants, these rank them and then describe the fastest.
std::string kernel_text(const KernelStudy& study, Style style);
std::string kernel_json(const KernelStudy& study);

std::string calibration_text(const device::Calibration& calibration, Style style);
std::string calibration_json(const device::Calibration& calibration);

}  // namespace tilecast::report
