// Each prints the figures of one part of docs/compute.md. They run from the project's root.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tilecast::bench {

struct ComputeSettings {
  std::string input;                  // a table of kernel times, or a calibrated GPU description
  std::string gpu;                    // empty: the preset that each row names
  std::vector<std::string> settings;  // KEY=VALUE
  std::vector<std::string> fitted_keys;
  uint32_t stride = 1;  // between the rows that are used
  bool each_row = false;
};

void compare_xgemm(const ComputeSettings& settings);
void compare_histograms(const ComputeSettings& settings);
void time_compute_commands();

}  // namespace tilecast::bench
