#include "frontend/analysis/frame_geometry.h"

#include <fmt/core.h>

#include <atomic>
#include <bit>

#include "base/error.h"
#include "frontend/analysis/fetch_traffic.h"
#include "parallel/loops.h"

namespace tilecast::frontend {
namespace {

void refuse_oversized(const std::vector<std::unique_ptr<PreparedDraw>>& draws) {
  double primitives = 0;
  double ranges = 0;
  for (const auto& draw : draws) {
    const int views = std::popcount(draw->view_mask);
    for (size_t i = 0; i < draw->assemblies.size(); ++i) {
      primitives += static_cast<double>(draw->assemblies[i].primitives()) *
                    draw->draw.ranges[i].instance_count * views;
      ranges += draw->draw.ranges[i].instance_count == 0 ? 0 : views;
    }
  }
  if (primitives > kMaxFramePrimitives) {
    throw InputError(fmt::format("the frame draws {:.0f} primitives; the limit is {}", primitives,
                                 kMaxFramePrimitives));
  }
  if (ranges > kMaxFrameJobs) {
    throw InputError(fmt::format("the frame has {:.0f} draws over all views; the limit is {}",
                                 ranges, kMaxFrameJobs));
  }
}

std::vector<std::unique_ptr<PreparedDraw>> prepare_draws(const Frame& frame,
                                                         const FrameTextures& textures,
                                                         const FrameShaders& shaders) {
  std::vector<std::pair<uint32_t, uint32_t>> places;
  for (uint32_t pass = 0; pass < frame.passes.size(); ++pass) {
    for (uint32_t i = 0; i < frame.passes[pass].draws.size(); ++i) places.emplace_back(pass, i);
  }
  std::vector<std::unique_ptr<PreparedDraw>> draws(places.size());
  parallel_for(draws.size(), [&](size_t i) {
    draws[i] = std::make_unique<PreparedDraw>(frame, textures, places[i].first, places[i].second);
    draws[i]->index_in_frame = static_cast<uint32_t>(i);
    if (const auto& linkage = shaders.linkages[draws[i]->draw.state])
      bind_shaders(*draws[i], *linkage);
  });
  return draws;
}

uint64_t size_bytes(const BinnedTriangles& binned) {
  // A run also takes an entry in its bin's list.
  return binned.triangles.size() * sizeof(ScreenTriangle) + binned.order.size() * sizeof(uint32_t) +
         binned.runs.size() * 3 * sizeof(BinRun);
}

void add_job_counts(GeometryCounts& sum, const GeometryCounts& part) {
  for (double GeometryCounts::*member :
       {&GeometryCounts::outside_view, &GeometryCounts::facing_away,
        &GeometryCounts::between_samples, &GeometryCounts::rasterised, &GeometryCounts::clipped,
        &GeometryCounts::distinct_vertices, &GeometryCounts::vertices_after_fifo32,
        &GeometryCounts::vertices_in_groups_of_4, &GeometryCounts::surviving_vertices}) {
    sum.*member += part.*member;
  }
  for (size_t i = 0; i < sum.extents.size(); ++i) {
    sum.extents[i].count += part.extents[i].count;
    sum.extents[i].width_px += part.extents[i].width_px;
    sum.extents[i].height_px += part.extents[i].height_px;
    sum.extents[i].area_px += part.extents[i].area_px;
  }
}

}  // namespace

FrameGeometry run_geometry(const Frame& frame, const FrameTextures& textures,
                           const FrameShaders& shaders, const Progress& progress) {
  FrameGeometry geometry{prepare_draws(frame, textures, shaders), {0}};
  refuse_oversized(geometry.draws);
  for (const auto& draw : geometry.draws) {
    if (draw->linkage != nullptr) append_jobs(*draw, geometry.jobs);
    geometry.job_starts.push_back(geometry.jobs.size());
  }
  geometry.results.resize(geometry.jobs.size());
  PerThread<GeometryStage> stages;
  std::atomic<uint64_t> binned_bytes = 0;
  parallel_for(geometry.jobs.size(), [&](size_t i) {
    progress.report(i, geometry.jobs.size());
    geometry.results[i] = stages.local().run(geometry.jobs[i]);
    binned_bytes += size_bytes(geometry.results[i].binned);
    if (binned_bytes > kMaxBinnedBytes) {
      throw InputError("the frame's rasterised triangles take more than the limit of 1 GiB");
    }
  });
  return geometry;
}

GeometryCounts count_geometry(const FrameGeometry& geometry, size_t draw_index) {
  const PreparedDraw& draw = *geometry.draws[draw_index];
  GeometryCounts counts;
  uint64_t instances = 0;
  for (size_t i = 0; i < draw.assemblies.size(); ++i) {
    const DrawRange& range = draw.draw.ranges[i];
    const uint64_t copies = uint64_t{range.instance_count} * std::popcount(draw.view_mask);
    counts.vertices += draw.assemblies[i].vertices() * copies;
    counts.primitives += draw.assemblies[i].primitives() * copies;
    if (copies != 0) counts.index_bytes += double{1} * range.count * draw.draw.index_size_bytes;
    instances += range.instance_count;
  }
  uint64_t vertices_of_one_instance = 0;
  const std::span jobs = geometry.jobs_of(draw_index);
  for (const Job& job : jobs) {
    const JobGeometry& result = geometry.results[&job - geometry.jobs.data()];
    add_job_counts(counts, result.counts);
    if (job.first_instance == 0 && job.view == jobs.front().view) {
      vertices_of_one_instance += result.distinct_indices;
    }
  }
  if (draw.linkage != nullptr) add_fetch_traffic(draw, vertices_of_one_instance, instances, counts);
  return counts;
}

}  // namespace tilecast::frontend
