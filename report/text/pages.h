// What each command prints for people.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/advice/frame_report.h"
#include "report/output/page.h"
#include "report/study/budget.h"
#include "report/study/comparison.h"
#include "report/study/frame_diff.h"
#include "report/study/sweep.h"

namespace tilecast::report {

struct PageOptions {
  Style style;
  size_t rows = 8;                    // of each table of passes, draws or groups
  std::vector<std::string> what_ifs;  // as typed
};

// The report is on the range's worst frame.
std::string estimate_page(const FrameReport& report, const RangeSummary& range,
                          const PageOptions& options);

std::string advice_page(const FrameReport& report, const Style& style);

std::string comparison_page(std::string_view input, const Workload& workload,
                            std::span<const ComparedGpu> gpus, const PageOptions& options);

// `inputs` are the names of the two.
std::string diff_page(const std::array<std::string, 2>& inputs, const PricedFrame& before,
                      const PricedFrame& after, const FrameDiff& diff, const PageOptions& options);

std::string sweep_page(const Sweep& sweep, std::optional<double> target_ms, const Style& style);

std::string budget_page(std::span<const BudgetResult> results, const Style& style);

}  // namespace tilecast::report
