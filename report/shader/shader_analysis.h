// All that `tilecast shader` says about one shader on one GPU.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "frontend/workload/workload.h"
#include "gpu/gpu.h"
#include "shader_model/cost/breakdown.h"
#include "shader_model/cost/sensitivity.h"
#include "tile_model/price.h"

namespace tilecast::report {

struct ShaderSubject {
  std::string name;
  std::shared_ptr<const shader::Module> module;
  bool force_half_precision = false;

  // For a shader in a capture.
  std::string used_by;  // the draw or dispatch
  std::shared_ptr<const shader::ShaderProfile> profile;
  std::shared_ptr<const shader::Module> consumer;  // the fragment shader after a vertex shader
  uint32_t colour_targets = shader::LoweringOptions().colour_targets;
  std::shared_ptr<const Workload> workload;
};

struct VariantAnalysis {
  shader::Variant variant;
  shader::StaticCycles cycles;
  shader::CoreTime time;
  double threads_per_second = 0;  // of the whole GPU, if nothing but its cores limits it
  std::vector<shader::Sensitivity> sensitivity;
  std::vector<shader::OccupancyPoint> occupancy_curve;
  std::vector<shader::CostShare> lines;
  std::vector<shader::CostShare> blocks;
};

struct ShaderAnalysis {
  std::string gpu;
  std::vector<VariantAnalysis> variants;
};

ShaderAnalysis analyse_shader(const ShaderSubject& subject, const Gpu& gpu,
                              const PricingOptions& options = {});

// What in a fragment shader itself delays depth; the draw's state may add more.
struct LateDepthCauses {
  std::vector<DepthLoss> test;
  std::vector<DepthLoss> update;  // if the draw writes depth or stencil
};

LateDepthCauses late_depth_causes(const shader::Interface& interface);

// Whether the subject has the counts of a real draw or dispatch.
bool is_sampled(const ShaderSubject& subject);

// One warp's cycles as those of one of its threads.
shader::ByUnit<double> sampled_cycles(const VariantAnalysis& analysis);

std::string_view variant_name(shader::VariantKind kind);
std::string_view stage_name(shader::Stage stage);

// "arithmetic", or "varying+texture" for a tie; "none" if nothing is busy.
std::string busiest_pipes(const shader::PipeCycles& cycles);

// "fma throughput" or "texture latency".
std::string describe_limit(const shader::CoreTime& time);

// A line of a source file, counted from one and trimmed; empty if there is none.
std::string_view line_of_text(std::string_view text, uint32_t number);

}  // namespace tilecast::report
