#include "report/compute/compute_pages.h"
#include "report/output/json_writer.h"

namespace tilecast::report {
namespace {

void write_findings(JsonWriter& json, const KernelFindings& findings) {
  const shader::Variant& variant = findings.estimate.variant;
  const kernel::DispatchTime& time = findings.estimate.time;
  json.values("groups", findings.groups);
  json.values("workgroup_size", findings.interface.workgroup_size);
  json.key("busy_ms").object([&] {
    for (const kernel::Part part : kernel::kParts) json.field(part_name(part), time.busy(part));
  });
  json.field("start_ms", time.start_ms);
  json.field("tail_ms", time.tail_ms);
  json.field("waves", time.waves);
  json.field("warp_width", variant.warp_width);
  json.field("registers", variant.registers);
  json.field("spill_bytes", variant.spill_bytes);
  json.field("shared_bytes", findings.interface.shared_bytes);
  json.field("occupancy", double{variant.occupancy});
  json.field("active_lane_share", findings.traits.active_lane_share);
  json.field("lines_per_access", findings.traits.lines_per_access);
  json.field("bank_passes_per_access", findings.traits.bank_passes_per_access);
  json.field("lanes_per_atomic_address", findings.traits.lanes_per_atomic_address);
  json.field("barriers", findings.traits.barriers);
  json.field("l2_bytes", time.l2_bytes);
  json.field("dram_read_bytes", time.dram_read_bytes);
  json.field("dram_write_bytes", time.dram_write_bytes);
  json.objects("sensitivity", findings.bottlenecks, [&](const kernel::Bottleneck& found) {
    json.field("resource", found.resource);
    json.field("saved_share", found.saved_share);
    json.field("lost_share", found.lost_share);
  });
  json.key("roofline").object([&] {
    const kernel::Roofline& roof = findings.roofline;
    json.field("flops", roof.flops);
    json.field("flops_per_dram_byte", roof.flops_per_dram_byte);
    json.field("gflops", roof.gflops);
    json.field("roof_gflops", roof.roof_gflops);
    json.field("peak_gflops", roof.peak_gflops);
    json.field("ridge_flops_per_byte", roof.ridge_flops_per_byte);
  });
}

void write_findings(JsonWriter& json, const component::OperationTime& time) {
  json.field("memory", time.unified_memory ? "unified" : "discrete");
  json.field("hidden_ms", time.hidden_ms);
  json.objects("steps", time.steps, [&](const component::StepTime& step) {
    json.field("name", step.name);
    json.field("runs", step.runs);
    json.field("time_ms", step.time_ms);
    json.field("bottleneck", step.bottleneck);
  });
}

void write_variant(JsonWriter& json, const StudiedVariant& variant) {
  if (!variant.refusal.empty()) return json.field("refused", variant.refusal);
  json.field("time_ms", variant.time_ms);
  json.field("bottleneck", variant.bottleneck);
  if (variant.measured) {
    json.field("measured_ms", variant.measured->time_ms);
    json.field("measured_spread", variant.measured->spread);
  }
  std::visit([&](const auto& findings) { write_findings(json, findings); }, variant.findings);
  json.values("assumptions", variant.assumptions);
}

}  // namespace

std::string kernel_json(const KernelStudy& study) {
  JsonWriter json;
  json.object([&] {
    json.field("name", study.name);
    json.field("gpu", study.gpu);
    if (!study.device.empty()) json.field("device", study.device);
    write_variant(json, study.variants.front());
    if (study.varied.empty()) return;
    json.objects("variants", study.variants, [&](const StudiedVariant& variant) {
      json.key("values").object([&] {
        for (size_t axis = 0; axis < study.varied.size(); ++axis) {
          json.field(study.varied[axis], variant.values[axis]);
        }
      });
      write_variant(json, variant);
    });
  });
  return json.take();
}

}  // namespace tilecast::report
