#include "frontend/analysis/sampled_shading.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "frontend/shading/vertex_stage.h"
#include "shader_model/exec/profile_recorder.h"

namespace tilecast::frontend {
namespace {

// Cells shaded in a frame, shared out by quads, and the most for one draw.
constexpr double kFrameSamples = 128;
constexpr double kMaxDrawSamples = 24;
constexpr size_t kMaxVertexSamples = 4;

// With no input to vary, one sample tells all.
bool is_uniform(const shader::Program& program) { return shader::needed_inputs(program).empty(); }

// Stratum n reaches from n to n + 1. Its mark moves on by the golden ratio, so that the marks fall
// into step with no regular pattern.
double marks_before(double position) {
  const double stratum = std::floor(position);
  const double mark = std::fmod(0.5 + stratum * std::numbers::phi, 1.0);
  return stratum + (mark < position - stratum ? 1 : 0);
}

}  // namespace

std::vector<std::vector<Candidate>> list_candidates(const FrameVisibility& visibility) {
  std::vector<std::vector<Candidate>> candidates(visibility.tallies.size());
  for (const BinResult& bin : visibility.bins) {
    for (const FragmentSample& sample : bin.samples) {
      candidates[sample.job->draw->index_in_frame].push_back(
          {sample.job, sample.represented_quads,
           std::span(bin.fragments).subspan(sample.first, sample.count)});
    }
  }
  return candidates;
}

size_t fragment_sample_count(double quads, double frame_quads) {
  return static_cast<size_t>(std::clamp(
      std::round(kFrameSamples * quads / std::max(frame_quads, 1.0)), 1.0, kMaxDrawSamples));
}

std::shared_ptr<const shader::ShaderProfile> SampledShading::profile_vertices(
    std::span<const Job> jobs, double vertices) {
  if (jobs.empty()) return nullptr;
  const PreparedDraw& draw = *jobs.front().draw;
  const VertexSlice& slice = draw.linkage->vertex_profile;
  const auto program = shader::bind(slice.program, draw.bindings);
  vertex_executor_.load(*program);
  shader::ProfileRecorder recorder(*draw.linkage->vertex_module);
  const size_t samples = is_uniform(*slice.program) ? 1 : std::min(jobs.size(), kMaxVertexSamples);
  for (size_t i = 0; i < samples; ++i) {
    const Job& job = jobs[(2 * i + 1) * jobs.size() / (2 * samples)];
    const Assembly& assembly = draw.assemblies[job.range];
    constexpr uint32_t kCorners = 3 * shader::kBatchLanes;
    const uint32_t primitives = std::min(job.primitives, kCorners / assembly.corners());
    std::array<uint32_t, kCorners> corner_storage;
    const std::span corners(corner_storage.data(), primitives * assembly.corners());
    assembly.gather(job.first_primitive + (job.primitives - primitives) / 2, corners);
    renumbering_.renumber(corners);
    const std::span distinct = renumbering_.distinct();
    const size_t lanes = std::min<size_t>(distinct.size() * job.instances, shader::kBatchLanes);
    std::array<uint32_t, shader::kBatchLanes> indices;
    std::array<uint32_t, shader::kBatchLanes> instances;
    list_vertices(job, distinct, 0, {indices.data(), lanes}, instances);
    recorder.begin_sample(vertices / static_cast<double>(samples * lanes));
    shade_vertices(vertex_executor_, slice, job,
                   {{indices.data(), lanes}, {instances.data(), lanes}, &recorder});
  }
  return std::make_shared<const shader::ShaderProfile>(recorder.finish(vertices));
}

std::shared_ptr<const shader::ShaderProfile> SampledShading::profile_fragments(
    std::span<const Candidate> candidates, size_t sample_count) {
  if (candidates.empty()) return nullptr;
  const PreparedDraw& draw = *candidates.front().job->draw;
  const BoundSlice program = bind_slice(draw, *draw.linkage->fragment_profile);
  if (is_uniform(*program.slice->program)) sample_count = 1;
  shader::ProfileRecorder recorder(*draw.linkage->fragment_module);
  double total_quads = 0;
  for (const Candidate& candidate : candidates) total_quads += candidate.represented_quads;

  // The candidates, laid end to end by their quads, are cut into equal strata with a mark in each.
  const double spacing = total_quads / static_cast<double>(sample_count);
  double before = 0;
  for (const Candidate& candidate : candidates) {
    const double after = before + candidate.represented_quads;
    const double marks = marks_before(after / spacing) - marks_before(before / spacing);
    const double represented_quads =
        candidates.size() <= sample_count ? after - before : marks * spacing;
    before = after;
    if (represented_quads == 0) continue;
    uint32_t quads = 0;
    for (const BlockFragments& block : candidate.fragments) quads += count_quads(block.pixels);
    recorder.begin_sample(represented_quads / quads);
    fragment_stage_.shade({*candidate.job, program, candidate.fragments, &recorder});
  }
  return std::make_shared<const shader::ShaderProfile>(recorder.finish(4 * total_quads));
}

}  // namespace tilecast::frontend
