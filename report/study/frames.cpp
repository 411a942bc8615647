#include "report/study/frames.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"
#include "frontend/analysis/analyse.h"
#include "report/study/priced_frame.h"
#include "tile_model/price.h"

namespace tilecast::report {

AnalysedFrame analyse_frame(Frame frame, std::span<const WhatIf> what_ifs) {
  Workload workload = analyse(frame);
  if (what_ifs.empty()) return {std::move(frame), std::move(workload)};
  Workload edited = apply_what_ifs(frame, workload, what_ifs);
  return {std::move(frame), std::move(edited), std::move(workload)};
}

void for_each_frame(const CaptureFile& capture, const FrameChoice& choice,
                    const std::function<void(AnalysedFrame)>& visit) {
  const size_t count = capture.frame_count();
  if (count == 0) throw InputError("the capture has no frames");
  for (size_t index = 0; index < count; ++index) {
    Frame frame = capture.frame(index);
    if (choice.number && frame.number != *choice.number) continue;
    visit(analyse_frame(std::move(frame), choice.what_ifs));
    if (choice.number) return;
  }
  if (!choice.number) return;
  const std::string first = std::to_string(capture.frame(0).number);
  const std::string held =
      count == 1 ? "only frame " + first
                 : fmt::format("frames {} to {}", first, capture.frame(count - 1).number);
  throw InputError(fmt::format("there is no frame {}: the capture has {}", *choice.number, held));
}

AnalysedFrame slowest_frame(const CaptureFile& capture, const FrameChoice& choice, const Gpu& gpu) {
  const bool only_one = choice.number || capture.frame_count() == 1;
  AnalysedFrame slowest;
  RangeSummary range;
  for_each_frame(capture, choice, [&](AnalysedFrame analysed) {
    PricingCache cache;
    if (only_one || range.add(analysed.frame.number, price(analysed.workload, gpu, cache))) {
      slowest = std::move(analysed);
    }
  });
  return slowest;
}

bool RangeSummary::add(uint32_t frame_number, const Cost& cost) {
  const bool is_first = times_ms.empty();
  if (is_first) first_frame = frame_number;
  last_frame = frame_number;
  times_ms.push_back(cost.time_ms);
  total += cost;
  if (!is_first && cost.time_ms <= worst_ms) return false;
  worst_frame = frame_number;
  worst_ms = cost.time_ms;
  return true;
}

}  // namespace tilecast::report
