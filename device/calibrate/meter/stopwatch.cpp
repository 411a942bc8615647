#include "device/calibrate/meter/stopwatch.h"

#include <algorithm>
#include <chrono>

namespace tilecast::device {

double elapsed_ms(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

Timing repeat(const std::function<double()>& run_ms, double budget_ms) {
  constexpr size_t kFewestRepeats = 3;
  constexpr size_t kMostRepeats = 201;
  constexpr double kShortestMs = 1e-6;
  run_ms();
  std::vector<double> times_ms;
  while (times_ms.size() < kFewestRepeats || (budget_ms > 0 && times_ms.size() < kMostRepeats)) {
    budget_ms -= elapsed_ms([&] { times_ms.push_back(std::max(run_ms(), kShortestMs)); });
  }
  std::ranges::sort(times_ms);
  return {times_ms.front(), times_ms[times_ms.size() / 2] / times_ms.front() - 1,
          static_cast<uint32_t>(times_ms.size())};
}

}  // namespace tilecast::device
