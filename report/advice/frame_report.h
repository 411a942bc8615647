// All that a report says about one frame, whatever form it takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/advice/advice.h"
#include "report/study/frames.h"
#include "report/study/groups.h"
#include "report/study/headroom.h"
#include "tile_model/sensitivity.h"

namespace tilecast::report {

// Each part takes time, so none is computed unless it is asked for.
struct ReportRequest {
  std::string input;             // as the user named it
  std::vector<WhatIf> what_ifs;  // that the frame was analysed with
  PricingOptions pricing;
  size_t findings = 0;
  std::optional<GroupBy> group_by;
  std::optional<double> fps;
  std::string draw;          // a target that names one draw or dispatch to describe
  bool sensitivity = false;  // of that draw, or else of the frame
};

struct FrameReport : PricedFrame {
  const ReportRequest& request;
  std::vector<std::string> unmodelled;
  std::vector<std::string> desktop_signs;
  std::optional<Cost> without_what_ifs;
  std::vector<Finding> findings;
  std::vector<Group> groups;
  std::optional<Headroom> headroom;
  std::optional<DrawRef> draw;
  std::vector<Lever> levers;
};

// It refers to its arguments. `estimate` is that of the analysed frame's workload on the GPU.
FrameReport report_on(const AnalysedFrame& analysed, const Gpu& gpu, const Estimate& estimate,
                      PricingCache& cache, const ReportRequest& request);

}  // namespace tilecast::report
