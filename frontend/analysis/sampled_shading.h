// Profiles each draw's shaders on a stratified sample of its vertices and fragments.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "frontend/analysis/frame_visibility.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast::frontend {

struct Candidate {
  const Job* job = nullptr;
  uint32_t represented_quads = 0;
  std::span<const BlockFragments> fragments;
};

// For each draw of the frame, its samples in the order of the screen.
std::vector<std::vector<Candidate>> list_candidates(const FrameVisibility& visibility);

// One for each thread.
class SampledShading {
 public:
  std::shared_ptr<const shader::ShaderProfile> profile_vertices(std::span<const Job> jobs,
                                                                double vertices);

  // Shades `sample_count` of the candidates, or all if there are no more than that.
  std::shared_ptr<const shader::ShaderProfile> profile_fragments(
      std::span<const Candidate> candidates, size_t sample_count);

 private:
  shader::Executor vertex_executor_;
  Renumbering renumbering_;
  FragmentStage fragment_stage_;
};

// How many samples a draw gets for its share of the frame's quads.
size_t fragment_sample_count(double quads, double frame_quads);

}  // namespace tilecast::frontend
