// The Vulkan-Samples A/B experiments and the dense scene, rebuilt with the bundled renderer.
#pragma once

#include <string>
#include <vector>

#include "bench/accuracy/captures.h"

namespace tilecast::bench {

// How one counter differs between two variants of an experiment.
struct Difference {
  std::string experiment;
  std::string from;
  std::string to;
  std::string metric;
  std::string unit;
  double measured = 0;
  double predicted = 0;
  bool size_counts = false;  // it follows from the attachments, so its size can be compared too
};

// For all pairs of variants that differ by more than 5%.
std::vector<Difference> compare_experiments(const Captures& captures);

// Time back to front over time front to back.
struct OrderRatio {
  std::string gpu;
  std::string size;
  double measured = 0;
  double predicted = 0;
};

std::vector<OrderRatio> compare_draw_orders(const Captures& captures);

}  // namespace tilecast::bench
