#include "frontend/analysis/analyse.h"

#include <algorithm>
#include <limits>

#include "frontend/analysis/outline.h"
#include "frontend/analysis/sampled_shading.h"
#include "frontend/analysis/stored_pixels.h"
#include "parallel/loops.h"
#include "shader_model/exec/workgroup.h"

namespace tilecast {
namespace frontend {
namespace {

void profile_dispatches(const Frame& frame, const FrameTextures& textures, Workload& workload) {
  std::vector<std::pair<const Dispatch*, DispatchWork*>> dispatches;
  for (size_t pass = 0; pass < frame.passes.size(); ++pass) {
    for (size_t i = 0; i < frame.passes[pass].dispatches.size(); ++i) {
      dispatches.emplace_back(&frame.passes[pass].dispatches[i],
                              &workload.passes[pass].dispatches[i]);
    }
  }
  parallel_for(dispatches.size(), [&](size_t i) {
    const auto [dispatch, work] = dispatches[i];
    if (!work->unmodelled.empty() || std::ranges::count(dispatch->groups, 0) != 0) return;
    work->kernel.profile = std::make_shared<const shader::ShaderProfile>(shader::profile_dispatch(
        workload.shaders[dispatch->shader].module, CommandBindings(frame, textures, dispatch->data),
        dispatch->groups, {.base_group = dispatch->base_group}));
  });
}

void complete_draws(const FrameGeometry& geometry, const FrameVisibility& visibility,
                    const AnalysisOptions& options, Workload& workload) {
  const std::vector<std::vector<Candidate>> candidates = list_candidates(visibility);
  double frame_quads = 0;
  for (const DrawTally& tally : visibility.tallies) {
    frame_quads += static_cast<double>(tally.quads.depth_passed);
  }
  const Progress progress{options.on_progress, 0.85, 1};
  PerThread<SampledShading> shadings;
  parallel_for(geometry.draws.size(), [&](size_t i) {
    progress.report(i, geometry.draws.size());
    const PreparedDraw& draw = *geometry.draws[i];
    DrawWork& work = workload.passes[draw.pass_index].draws[draw.index_in_pass];
    work.occludes = draw.occludes;
    work.geometry = count_geometry(geometry, i);
    work.fragments = visibility.tallies[i].counts();
    SampledShading& shading = shadings.local();
    work.vertex.profile =
        shading.profile_vertices(geometry.jobs_of(i), work.geometry.distinct_vertices);
    work.fragment.profile = shading.profile_fragments(
        candidates[i], options.shade_every_fragment
                           ? std::numeric_limits<size_t>::max()
                           : fragment_sample_count(work.fragments.quads.depth_passed, frame_quads));
  });
}

void analyse_draws(const Frame& frame, const FrameTextures& textures, const FrameShaders& shaders,
                   const AnalysisOptions& options, Workload& workload) {
  const FrameGeometry geometry =
      run_geometry(frame, textures, shaders, {options.on_progress, 0.1, 0.4});
  const FrameVisibility visibility = run_visibility(frame, geometry, options.shade_every_fragment,
                                                    {options.on_progress, 0.4, 0.85});
  in_parallel([&] { complete_draws(geometry, visibility, options, workload); },
              [&] {
                std::vector<CellGrid> grids = gather_cells(frame, visibility.bins);
                for (size_t pass = 0; pass < grids.size(); ++pass) {
                  workload.passes[pass].grid =
                      std::make_shared<const CellGrid>(std::move(grids[pass]));
                }
              });
}

}  // namespace
}  // namespace frontend

Workload analyse(const Frame& frame, const AnalysisOptions& options) {
  using namespace frontend;
  const FrameShaders shaders = parse_shaders(frame);
  const FrameTextures textures(frame);
  Workload workload = outline_workload(frame, shaders);
  // Each side has serial stretches, which the other fills.
  in_parallel([&] { analyse_draws(frame, textures, shaders, options, workload); },
              [&] {
                profile_dispatches(frame, textures, workload);
                measure_stored_pixels(frame, workload);
              });
  return workload;
}

}  // namespace tilecast
