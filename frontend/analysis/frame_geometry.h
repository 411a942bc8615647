// The geometry of every draw of a frame.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "frontend/analysis/frame_shaders.h"
#include "frontend/analysis/progress.h"
#include "frontend/geometry/geometry_stage.h"

namespace tilecast::frontend {

// Limits on one frame, far above what a phone draws.
inline constexpr uint64_t kMaxFramePrimitives = 200'000'000;
inline constexpr uint64_t kMaxFrameJobs = 1'000'000;
inline constexpr uint64_t kMaxBinnedBytes = uint64_t{1} << 30;

struct FrameGeometry {
  std::vector<std::unique_ptr<PreparedDraw>> draws;  // in the order of the frame
  std::vector<size_t> job_starts;                    // for each draw, and then the end
  std::vector<Job> jobs;
  std::vector<JobGeometry> results;  // for each job

  std::span<const Job> jobs_of(size_t draw) const {
    return std::span(jobs).subspan(job_starts[draw], job_starts[draw + 1] - job_starts[draw]);
  }
};

FrameGeometry run_geometry(const Frame& frame, const FrameTextures& textures,
                           const FrameShaders& shaders, const Progress& progress);

GeometryCounts count_geometry(const FrameGeometry& geometry, size_t draw);

}  // namespace tilecast::frontend
