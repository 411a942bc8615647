#include "gui/panels/inspector/shader_section.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "gui/widgets/bars.h"
#include "gui/widgets/plot.h"
#include "gui/widgets/text.h"
#include "report/edits/work_items.h"
#include "report/shader/shader_source.h"
#include "shader_model/ir/module.h"

namespace tilecast::gui {
namespace {

constexpr size_t kPartsListed = 10;

std::vector<ShaderSectionState::Shader> analyse_shaders(const Snapshot& now, report::DrawRef ref) {
  const PassWork& pass = now.workload->passes[ref.pass];
  std::vector<ShaderSectionState::Shader> shaders;
  const auto add = [&](const ShaderWork& work, const char* stage) {
    if (report::module_of(*now.workload, work) == nullptr) return;
    const report::ShaderSubject subject =
        report::shader_from_frame(*now.workload, {report::number_of(ref), stage}, now.gpu);
    shaders.push_back({subject, report::analyse_shader(subject, now.gpu)});
  };
  if (pass.kind == PassKind::kCompute) {
    add(pass.dispatches[ref.index].kernel, "compute");
  } else {
    add(pass.draws[ref.index].fragment, "fragment");
    add(pass.draws[ref.index].vertex, "vertex");
  }
  return shaders;
}

// In the colour of its busiest pipe.
Bar bar_of_cycles(std::string name, const shader::PipeCycles& cycles) {
  const std::array<std::pair<double, Unit>, 4> pipes = {{{cycles.arithmetic, Unit::kArithmetic},
                                                         {cycles.load_store, Unit::kLoadStore},
                                                         {cycles.varying, Unit::kVarying},
                                                         {cycles.texture, Unit::kTexture}}};
  Bar bar{name, cycles.busiest(), fmt::format("{:.3g}", cycles.busiest()),
          colour_of(std::ranges::max(pipes).second), std::move(name)};
  for (const auto& [pipe_cycles, unit] : pipes) {
    if (pipe_cycles > 0)
      bar.help += fmt::format("\n{}: {:.3g} cycles", unit_name(unit), pipe_cycles);
  }
  return bar;
}

void draw_costliest_parts(const shader::Module& module, const report::VariantAnalysis& analysis) {
  const bool has_lines = module.source_lines.size() > 1;
  std::vector<Bar> bars;
  for (const shader::CostShare& share : has_lines ? analysis.lines : analysis.blocks) {
    std::string name = fmt::format("block {}", share.index);
    if (has_lines) {
      const shader::SourceLine& line = module.source_lines[share.index];
      name =
          line.line == 0
              ? "no line"
              : fmt::format("line {}  {}", line.line,
                            report::line_of_text(module.source_files[line.file].text, line.line));
    }
    bars.push_back(bar_of_cycles(std::move(name), shader::by_pipe(share.cycles)));
  }
  std::ranges::stable_sort(bars, std::greater(), &Bar::value);
  bars.resize(std::min(bars.size(), kPartsListed));
  ImGui::Spacing();
  text(has_lines ? "Costliest lines, in cycles a thread" : "Costliest blocks, in cycles a thread",
       kFaint, Font::kSmall);
  explain(
      "Of the busiest pipe, as often as the part ran. Lines need debug information in the shader.");
  bar_chart("parts", bars);
}

void draw_occupancy(const report::VariantAnalysis& analysis) {
  Plot plot{.point_name = "this shader",
            .x_title = "warps resident in a core",
            .y_title = "Occupancy curve: threads a cycle"};
  for (const shader::OccupancyPoint& point : analysis.occupancy_curve) {
    if (point.cycles_per_warp <= 0) return;
    plot.curve.emplace_back(point.warps, analysis.variant.warp_width / point.cycles_per_warp);
    if (point.own) plot.point = plot.curve.back();
  }
  draw_plot(plot);
}

void draw_variant(const report::ShaderSubject& subject, const report::VariantAnalysis& analysis) {
  const shader::Variant& variant = analysis.variant;
  std::string title =
      fmt::format("Shader: {}", report::stage_name(subject.module->interface.stage));
  if (variant.kind != shader::VariantKind::kMain)
    title += fmt::format(", {} part", report::variant_name(variant.kind));
  section(title,
          "As this GPU's compiler would leave it, with the branches and cache misses that were "
          "sampled.");
  {
    const Facts facts("shader");
    facts.add("Name", subject.name);
    facts.add("Cycles",
              fmt::format("{:.3g} a thread, set by {}",
                          analysis.time.cycles_per_warp / variant.warp_width,
                          report::describe_limit(analysis.time)),
              "Of one core that is kept full.");
    facts.add("Registers",
              fmt::format("{}{}", variant.registers,
                          variant.spill_bytes > 0
                              ? fmt::format(", and {} bytes spilled", variant.spill_bytes)
                              : ""),
              "32-bit registers of one thread. More of them leave room for fewer warps.",
              variant.spill_bytes > 0 ? kBad : kText);
    facts.add("Occupancy", report::format_percent(variant.occupancy),
              "Resident warps over the most that a core can hold.");
    facts.add("Half precision", report::format_percent(variant.half_share),
              "The share of its floating-point arithmetic that is done in 16 bits.");
  }
  draw_costliest_parts(*subject.module, analysis);
  draw_occupancy(analysis);
}

}  // namespace

void draw_shaders(ShaderSectionState& state, Session& session, report::DrawRef ref) {
  const SharedSnapshot now = session.snapshot();
  const auto* shaders = state.shaders.get(session.jobs(), {now->workload_serial, ref}, now->serial,
                                          [now, ref] { return analyse_shaders(*now, ref); });
  if (shaders == nullptr) return wrapped(state.shaders.excuse(), kFaint);
  if (shaders->empty()) return wrapped("No shader of this command could be read.", kFaint);
  int id = 0;
  for (const auto& [subject, analysis] : *shaders) {
    for (const report::VariantAnalysis& variant : analysis.variants) {
      ImGui::PushID(id++);
      draw_variant(subject, variant);
      ImGui::PopID();
    }
  }
}

}  // namespace tilecast::gui
