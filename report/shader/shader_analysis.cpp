#include "report/shader/shader_analysis.h"

#include <algorithm>

#include "base/text.h"
#include "shader_model/cost/conditions.h"
#include "shader_model/ir/module.h"
#include "tile_model/memory/compression.h"

namespace tilecast::report {
namespace {

using shader::VariantKind;

std::vector<VariantKind> variant_kinds(shader::Stage stage, GeometryFlow flow) {
  if (stage != shader::Stage::kVertex || flow == GeometryFlow::kWholeShader) {
    return {VariantKind::kMain};
  }
  return {VariantKind::kPosition,
          flow == GeometryFlow::kReshaded ? VariantKind::kMain : VariantKind::kVarying};
}

VariantAnalysis analyse_variant(const shader::Variant& variant, const shader::RunFacts& facts,
                                const Gpu& gpu, bool detailed) {
  const shader::MemoryConditions memory = memory_conditions(gpu);
  const shader::WarpSummary summary = shader::summarise(variant, gpu.core.rules, facts);
  const auto time_on = [&](const ShaderCore& core) {
    return detailed ? shader::detailed_core_time(variant, core, facts, memory)
                    : shader::core_time(summary, core, memory);
  };
  const shader::CoreTime time = time_on(gpu.core);
  return {.variant = variant,
          .cycles = shader::static_cycles(variant, gpu.core),
          .time = time,
          .threads_per_second =
              gpu.cores * gpu.clock_mhz * 1e6 * variant.warp_width / time.cycles_per_warp,
          .sensitivity = shader::rank_sensitivity(
              gpu.core, [&](const ShaderCore& core) { return time_on(core).cycles_per_warp; }),
          .occupancy_curve = shader::occupancy_curve(summary, gpu.core, memory),
          .lines = shader::cost_by_line(variant, gpu.core, facts),
          .blocks = shader::cost_by_block(variant, gpu.core, facts)};
}

}  // namespace

ShaderAnalysis analyse_shader(const ShaderSubject& subject, const Gpu& gpu,
                              const PricingOptions& options) {
  const shader::LoweringOptions lowering{
      .force_half_precision = subject.force_half_precision,
      .consumer = subject.consumer ? &subject.consumer->interface : nullptr,
      .colour_targets = subject.colour_targets};
  const std::vector<float> shares =
      subject.workload ? stored_shares(*subject.workload, gpu.compression) : std::vector<float>();
  const shader::RunFacts facts{subject.profile.get(), shares};
  ShaderAnalysis analysis{.gpu = gpu.name};
  for (const VariantKind kind : variant_kinds(subject.module->interface.stage, gpu.geometry.flow)) {
    const shader::Variant variant = shader::lower(*subject.module, kind, gpu.core.rules, lowering);
    // A vertex shader without varyings has no second half.
    if (kind == VariantKind::kVarying && variant.output_bytes == 0) continue;
    analysis.variants.push_back(analyse_variant(variant, facts, gpu, options.detailed));
  }
  return analysis;
}

LateDepthCauses late_depth_causes(const shader::Interface& interface) {
  LateDepthCauses causes;
  if (interface.stage != shader::Stage::kFragment || interface.early_fragment_tests) return causes;
  if (interface.writes_depth) causes.test.push_back(DepthLoss::kWritesDepth);
  if (interface.writes_stencil) causes.test.push_back(DepthLoss::kWritesStencil);
  causes.update = causes.test;
  if (interface.writes_memory) causes.test.push_back(DepthLoss::kWritesMemory);
  if (interface.discards) causes.update.push_back(DepthLoss::kDiscards);
  if (interface.writes_sample_mask) causes.update.push_back(DepthLoss::kWritesSampleMask);
  return causes;
}

bool is_sampled(const ShaderSubject& subject) {
  return subject.profile && !subject.profile->blocks.empty();
}

shader::ByUnit<double> sampled_cycles(const VariantAnalysis& analysis) {
  shader::ByUnit<double> cycles = analysis.time.busy_cycles;
  for (double& figure : cycles.values) figure /= analysis.variant.warp_width;
  return cycles;
}

std::string_view variant_name(VariantKind kind) {
  constexpr std::array<std::string_view, 3> kNames = {"main", "position", "varying"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view stage_name(shader::Stage stage) {
  constexpr std::array<std::string_view, 3> kNames = {"vertex", "fragment", "compute"};
  return kNames[static_cast<size_t>(stage)];
}

std::string busiest_pipes(const shader::PipeCycles& cycles) {
  const std::array<std::pair<std::string_view, double>, 4> pipes = {
      {{"arithmetic", cycles.arithmetic},
       {"load_store", cycles.load_store},
       {"varying", cycles.varying},
       {"texture", cycles.texture}}};
  const double most = cycles.busiest();
  if (most == 0) return "none";
  std::string names;
  for (const auto& [name, figure] : pipes) {
    if (figure == most) names.append(names.empty() ? "" : "+").append(name);
  }
  return names;
}

std::string describe_limit(const shader::CoreTime& time) {
  return shader::describe(
      {time.limit, time.latency_bound ? shader::Aspect::kLatency : shader::Aspect::kThroughput});
}

std::string_view line_of_text(std::string_view text, uint32_t number) {
  for (uint32_t line = 1; line < number; ++line) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return trimmed(text.substr(0, text.find('\n')));
}

}  // namespace tilecast::report
