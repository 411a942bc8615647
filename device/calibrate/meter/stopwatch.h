#pragma once

#include <functional>

#include "device/calibrate/meter.h"

namespace tilecast::device {

// By the host's clock.
double elapsed_ms(const std::function<void()>& action);

// Calls `run_ms` once to warm up, then at least three times, until `budget_ms` have passed.
Timing repeat(const std::function<double()>& run_ms, double budget_ms);

}  // namespace tilecast::device
