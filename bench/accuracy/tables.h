// The figures as Markdown and SVG.
#pragma once

#include <span>
#include <string>

#include "bench/accuracy/experiments.h"
#include "bench/accuracy/glmark2.h"

namespace tilecast::bench {

std::string runs_table(const Glmark2Score& score);
std::string families_table(const Glmark2Score& score);
std::string values_table(const Glmark2Score& score);
std::string experiments_table(std::span<const Difference> differences);
std::string orders_table(std::span<const OrderRatio> ratios);

// A line for each comparison, too many for the page.
std::string scene_rows(const Glmark2Score& score);
std::string difference_rows(std::span<const Difference> differences);

// Predicted against measured times, on logarithmic axes.
std::string scatter_plot(const Glmark2Score& score);

}  // namespace tilecast::bench
