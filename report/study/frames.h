// From a capture to Workloads, one frame at a time.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "capture/file/capture_file.h"
#include "gpu/gpu.h"
#include "report/what_if/what_if.h"
#include "tile_model/estimate.h"

namespace tilecast::report {

struct AnalysedFrame {
  Frame frame;                       // as captured
  Workload workload;                 // after the what-ifs
  std::optional<Workload> original;  // before them, if there were any
};

struct FrameChoice {
  std::optional<uint32_t> number;  // all frames if absent
  std::vector<WhatIf> what_ifs;
};

AnalysedFrame analyse_frame(Frame frame, std::span<const WhatIf> what_ifs);

// Only one is in memory at a time, unless `visit` keeps them. Throws InputError if the capture
// lacks the chosen frame.
void for_each_frame(const CaptureFile& capture, const FrameChoice& choice,
                    const std::function<void(AnalysedFrame)>& visit);

// The slowest of the chosen frames on that GPU.
AnalysedFrame slowest_frame(const CaptureFile& capture, const FrameChoice& choice, const Gpu& gpu);

struct RangeSummary {
  std::vector<double> times_ms;
  uint32_t first_frame = 0;
  uint32_t last_frame = 0;
  uint32_t worst_frame = 0;
  double worst_ms = 0;
  Cost total;

  // Returns whether the frame is the worst so far.
  bool add(uint32_t frame_number, const Cost& cost);
  double mean_ms() const { return total.time_ms / times_ms.size(); }
  double mean_bytes() const { return total.dram.total_bytes() / times_ms.size(); }
};

}  // namespace tilecast::report
