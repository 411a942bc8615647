#include "report/output/json_writer.h"
#include "report/shader/shader_report.h"
#include "shader_model/ir/module.h"

namespace tilecast::report {
namespace {

void write_unit_cycles(JsonWriter& json, std::string_view name,
                       const shader::ByUnit<double>& cycles) {
  const shader::PipeCycles pipes = shader::by_pipe(cycles);
  json.key(name).object([&] {
    json.field("arithmetic", pipes.arithmetic);
    json.field("load_store", pipes.load_store);
    json.field("varying", pipes.varying);
    json.field("texture", pipes.texture);
  });
}

void write_path_cycles(JsonWriter& json, const std::string& path,
                       const shader::ByUnit<double>& cycles) {
  write_unit_cycles(json, path + "_cycles", cycles);
  json.key(path + "_arithmetic_cycles").object([&] {
    for (const shader::Unit unit : shader::kUnits) {
      if (shader::is_arithmetic(unit)) json.field(shader::kUnitNames[unit], cycles[unit]);
    }
  });
  json.field(path + "_bound", busiest_pipes(shader::by_pipe(cycles)));
}

void write_core_time(JsonWriter& json, const VariantAnalysis& analysis) {
  const shader::CoreTime& time = analysis.time;
  const double width = analysis.variant.warp_width;
  json.field("cycles_per_thread", time.cycles_per_warp / width);
  json.field("threads_per_second", analysis.threads_per_second);
  json.field("warp_latency_cycles", time.latency_cycles);
  json.field("limit", describe_limit(time));
  json.key("miss_bytes_per_thread").object([&] {
    json.field("texture_l2", time.texture.l2 / width);
    json.field("texture_dram", time.texture.dram / width);
    json.field("buffer_l2", (time.loads.l2 + time.stores.l2) / width);
    json.field("buffer_dram", (time.loads.dram + time.stores.dram) / width);
  });
  json.objects("sensitivity", analysis.sensitivity, [&](const shader::Sensitivity& entry) {
    json.field("name", shader::describe(entry));
    json.field("saved_share", entry.saved_share);
    json.field("lost_share", entry.lost_share);
  });
  json.objects("occupancy_curve", analysis.occupancy_curve, [&](const auto& point) {
    json.field("warps", point.warps);
    json.field("cycles_per_thread", point.cycles_per_warp / width);
    json.field("own", point.own);
  });
}

void write_variant(JsonWriter& json, const ShaderSubject& subject,
                   const VariantAnalysis& analysis) {
  const shader::Variant& variant = analysis.variant;
  json.field("name", variant_name(variant.kind));
  json.field("registers", variant.registers);
  json.field("uniform_registers", variant.uniform_registers);
  json.field("spill_bytes", variant.spill_bytes);
  json.field("warp_width", variant.warp_width);
  json.field("resident_warps", variant.resident_warps);
  json.field("occupancy", variant.occupancy);
  json.field("fp16_share", variant.half_share);
  write_path_cycles(json, "total", analysis.cycles.total);
  write_path_cycles(json, "shortest", analysis.cycles.shortest);
  if (analysis.cycles.longest) {
    write_path_cycles(json, "longest", *analysis.cycles.longest);
  } else {
    json.key("longest_cycles").null();
  }
  if (is_sampled(subject)) write_path_cycles(json, "sampled", sampled_cycles(analysis));
  write_core_time(json, analysis);

  const shader::Module& module = *subject.module;
  json.objects("lines", analysis.lines, [&](const shader::CostShare& share) {
    const shader::SourceLine& line = module.source_lines[share.index];
    json.field("file", line.line == 0 ? "" : module.source_files[line.file].name);
    json.field("line", line.line);
    write_unit_cycles(json, "cycles", share.cycles);
  });
  json.objects("blocks", analysis.blocks, [&](const shader::CostShare& share) {
    json.field("block", share.index);
    write_unit_cycles(json, "cycles", share.cycles);
  });
}

void write_depth_causes(JsonWriter& json, std::string_view name,
                        const std::vector<DepthLoss>& causes) {
  json.key(name).array([&] {
    for (const DepthLoss cause : causes) json.value(describe(cause));
  });
}

}  // namespace

std::string shader_json(const ShaderSubject& subject, std::span<const ShaderAnalysis> analyses) {
  JsonWriter json;
  const auto write_gpu = [&](const ShaderAnalysis& analysis) {
    json.field("gpu", analysis.gpu);
    json.objects("variants", analysis.variants,
                 [&](const VariantAnalysis& variant) { write_variant(json, subject, variant); });
  };
  json.object([&] {
    json.field("shader", subject.name);
    json.field("stage", stage_name(subject.module->interface.stage));
    if (!subject.used_by.empty()) json.field("used_by", subject.used_by);
    const LateDepthCauses causes = late_depth_causes(subject.module->interface);
    write_depth_causes(json, "late_depth_test", causes.test);
    write_depth_causes(json, "late_depth_update", causes.update);
    write_gpu(analyses.front());
    if (analyses.size() > 1) json.objects("gpus", analyses, write_gpu);
  });
  return json.take();
}

}  // namespace tilecast::report
