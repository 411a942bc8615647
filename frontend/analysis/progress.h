#pragma once

#include <cstddef>
#include <functional>

namespace tilecast::frontend {

// One stage's part of the way from 0 to 1.
struct Progress {
  const std::function<void(double)>& callback;
  double from = 0;
  double to = 1;

  void report(size_t done, size_t total) const {
    if (callback)
      callback(from + (to - from) * static_cast<double>(done) / static_cast<double>(total));
  }
};

}  // namespace tilecast::frontend
