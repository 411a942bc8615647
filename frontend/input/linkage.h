// A vertex and a fragment shader, cut into the slices that each step of the frontend runs.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "capture/frame/resources.h"
#include "shader_model/exec/executor.h"

namespace tilecast::frontend {

// Inputs and outputs are indices into a shader's Interface, or kNone.

struct BuiltInInput {
  uint32_t input = kNone;
  shader::BuiltIn built_in = shader::BuiltIn::kNone;
  uint32_t component = 0;
};

struct AttributeInputs {
  uint32_t location = 0;
  std::array<uint32_t, 4> inputs{kNone, kNone, kNone, kNone};
};

struct VertexSlice {
  std::shared_ptr<const shader::Program> program;
  std::vector<AttributeInputs> attributes;
  std::vector<BuiltInInput> built_ins;
};

struct Varying {
  uint32_t vertex_output = kNone;
  uint32_t fragment_input = kNone;
  shader::Interpolation interpolation = shader::Interpolation::kSmooth;
};

struct FragmentSlice {
  VertexSlice vertex;  // gives the position and `varyings`
  std::shared_ptr<const shader::Program> program;
  std::vector<Varying> varyings;
  std::vector<BuiltInInput> built_ins;
};

struct PlacementOutputs {
  std::array<uint32_t, 4> position{kNone, kNone, kNone, kNone};
  uint32_t point_size = kNone;
  uint32_t layer = kNone;
  std::vector<uint32_t> clip_distances;
  std::vector<uint32_t> cull_distances;
};

struct CoverageOutputs {
  uint32_t depth = kNone;
  uint32_t sample_mask = kNone;
  uint32_t alpha = kNone;  // only under alpha to coverage
};

struct Linkage {
  std::shared_ptr<const shader::Module> vertex_module;
  std::shared_ptr<const shader::Module> fragment_module;  // may be null

  PlacementOutputs placement_outputs;
  VertexSlice placement;
  VertexSlice vertex_profile;
  std::vector<AttributeInputs> varying_attributes;  // those that feed what the fragments read
  float varying_bytes = 0;

  CoverageOutputs coverage_outputs;
  std::optional<FragmentSlice> coverage;  // if the shader has a say in which samples pass
  std::optional<FragmentSlice> fragment_profile;
};

Linkage link(std::shared_ptr<const shader::Module> vertex,
             std::shared_ptr<const shader::Module> fragment, bool alpha_to_coverage);

}  // namespace tilecast::frontend
