// The JSON that commands print. docs/estimate.schema.json describes that of an estimate.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "report/advice/frame_report.h"
#include "report/output/json_writer.h"
#include "report/study/budget.h"
#include "report/study/comparison.h"
#include "report/study/frame_diff.h"
#include "report/study/sweep.h"

namespace tilecast::report {

// Gives the text in pieces, so that a long range is never all in memory.
class EstimateJson {
 public:
  EstimateJson(const Gpu& gpu, std::span<const WhatIf> what_ifs);

  std::string add(const FrameReport& report);
  std::string finish(const RangeSummary& range);

 private:
  JsonWriter json_;
};

std::string advice_json(const FrameReport& report);
std::string comparison_json(const Workload& workload, std::span<const ComparedGpu> gpus);
std::string diff_json(const PricedFrame& before, const PricedFrame& after, const FrameDiff& diff);
std::string sweep_json(const Sweep& sweep, std::optional<double> target_ms);
std::string budget_json(std::span<const BudgetResult> results);

// The fields of one element of an estimate's "frames", without those that a request adds.
void write_frame_fields(JsonWriter& json, const PricedFrame& frame,
                        std::span<const std::string> unmodelled);

// time_ms, the bytes read and written, and the bottleneck.
void write_cost_fields(JsonWriter& json, const Cost& cost);

}  // namespace tilecast::report
