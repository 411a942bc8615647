#pragma once

#include <functional>
#include <vector>

namespace tilecast::report {

struct FitVariable {
  double start = 0;
  double min = 0;
  double max = 0;
  double step = 0;    // for its derivative; wide enough to see past a kink
  double spread = 0;  // from `start`, which costs as much as one typical error; zero if it is free
};

using Residuals = std::function<std::vector<double>(const std::vector<double>& values)>;

// Levenberg-Marquardt within bounds. A residual counts as its square up to about `typical_error`,
// and as its size beyond.
std::vector<double> minimise(const std::vector<FitVariable>& variables, const Residuals& residuals,
                             double typical_error);

}  // namespace tilecast::report
