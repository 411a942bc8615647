// Times measured on real devices, with the frames that they were measured on.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "frontend/workload/workload.h"
#include "gpu/gpu.h"
#include "report/study/frames.h"

namespace tilecast::report {

// Measurements taken on one device in one way.
struct MeasuredRun {
  std::string name;
  Gpu gpu;
  bool waits = false;  // for each frame before it starts the next, so its times are latencies
};

using Frames = std::shared_ptr<const std::vector<Workload>>;

struct Measurement {
  uint32_t run = 0;
  std::string scene;  // cross-validation leaves out all measurements of a scene together
  Frames frames;      // the time is their mean
  double time_ms = 0;
};

struct Measurements {
  std::vector<MeasuredRun> runs;
  std::vector<Measurement> rows;
  std::vector<std::string> warnings;
};

std::vector<Workload> workloads_of(const CaptureFile& capture, const FrameChoice& choice);

using FrameLoader = std::function<std::vector<Workload>(const std::filesystem::path& capture)>;

// Reads the CSV that docs/gpus.md describes. Rows that name no GPU were measured on `gpu`. Each
// capture is loaded once, after the whole file has been checked. Throws InputError.
Measurements read_measurements(const std::filesystem::path& csv, const Gpu& gpu,
                               const FrameLoader& load);

}  // namespace tilecast::report
