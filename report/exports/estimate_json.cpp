#include <cmath>
#include <ranges>

#include "formats/format.h"
#include "report/exports/json.h"

namespace tilecast::report {
namespace {

constexpr int kSchemaVersion = 1;

auto indices_of(const auto& items) { return std::views::iota(size_t{0}, items.size()); }

void write_whole(JsonWriter& json, std::string_view name, double count) {
  json.field(name, std::llround(count));
}

void write_unit_times(JsonWriter& json, std::string_view name, const UnitTimes& times) {
  json.key(name).object([&] {
    for (size_t unit = 0; unit < kUnitCount; ++unit) {
      if (times.ms[unit] > 0) json.field(unit_name(static_cast<Unit>(unit)), times.ms[unit]);
    }
  });
}

void write_shader(JsonWriter& json, std::string_view name, const Workload& workload,
                  const ShaderWork& work, const ShaderEstimate& cost) {
  if (work.shader == kNone) return;
  json.key(name).object([&] {
    json.field("name", workload.shaders[work.shader].name);
    if (cost.registers == 0) return;
    json.field("registers", cost.registers);
    json.field("occupancy", cost.occupancy);
    json.field("spills", cost.spills);
    json.field("cycles_per_thread", cost.cycles_per_thread);
  });
}

void write_command(JsonWriter& json, const Workload& workload, const auto& work, const Cost& cost) {
  json.field("name", work.name);
  if (work.label != kNone) json.field("label", workload.labels[work.label]);
  if (!work.unmodelled.empty()) json.field("unmodelled", work.unmodelled);
  write_cost_fields(json, cost);
  write_unit_times(json, "busy_ms", cost.busy);
}

void write_draw(JsonWriter& json, const Workload& workload, const DrawWork& work,
                const DrawEstimate& cost) {
  write_command(json, workload, work, cost);
  json.field("vertices", work.geometry.vertices);
  json.field("primitives", work.geometry.primitives);
  json.field("samples_passed", work.fragments.samples_passed);
  json.field("geometry_ms", cost.geometry_ms);
  json.field("fragment_ms", cost.fragment_ms);
  write_whole(json, "vertices_shaded", cost.vertices_shaded);
  write_whole(json, "primitives_rasterised", work.geometry.rasterised);
  write_whole(json, "quads_rasterised", work.fragments.quads.rasterised);
  write_whole(json, "quads_shaded", cost.quads_shaded);
  write_whole(json, "quads_visible", work.fragments.quads.visible);
  write_shader(json, "vertex_shader", workload, work.vertex, cost.vertex);
  write_shader(json, "fragment_shader", workload, work.fragment, cost.fragment);
  json.key("depth_losses").object([&] {
    for (const DepthNote& note : depth_notes(cost)) json.field(note.key, describe(note.cause));
  });
}

void write_render_targets(JsonWriter& json, const Workload& workload, const PassWork& work,
                          const PassEstimate& cost) {
  json.field("width", work.area.extent.width);
  json.field("height", work.area.extent.height);
  json.field("mode", mode_name(cost.layout.mode));
  json.field("tile_width", cost.layout.width_px);
  json.field("tile_height", cost.layout.height_px);
  json.objects("attachments", indices_of(work.attachments), [&](size_t i) {
    const AttachmentWork& attachment = work.attachments[i];
    json.field("name", image_name(workload, attachment.image));
    json.field("image", attachment.image);
    json.field("format", format_info(attachment.format).name);
    json.field("samples", attachment.samples);
    write_whole(json, "loaded_bytes", cost.attachments[i].loaded_bytes);
    write_whole(json, "stored_bytes", cost.attachments[i].stored_bytes);
    const CompressionLoss loss = cost.attachments[i].uncompressed;
    if (loss != CompressionLoss::kNone) json.field("uncompressed", describe(loss));
  });
}

void write_pass(JsonWriter& json, const Workload& workload, const PassWork& work,
                const PassEstimate& cost) {
  json.field("kind", kind_name(work.kind));
  json.field("name", work.name);
  write_cost_fields(json, cost);
  json.field("overhead_ms", cost.overhead.time_ms);
  write_unit_times(json, "limiting_ms", cost.limiting);
  json.key("phases").object([&] {
    for (size_t queue = 0; queue < kQueueCount; ++queue) {
      const Phase& phase = cost.phases[queue];
      if (phase.work_ms <= 0) continue;
      json.key(queue_name(static_cast<Queue>(queue))).object([&] {
        json.field("work_ms", phase.work_ms);
        json.field("start_ms", phase.start_ms);
        json.field("end_ms", phase.end_ms);
        json.field("bubble_ms", phase.bubble_ms);
      });
    }
  });
  if (work.kind == PassKind::kRender) write_render_targets(json, workload, work, cost);
  json.objects("draws", indices_of(work.draws),
               [&](size_t i) { write_draw(json, workload, work.draws[i], cost.draws[i]); });
  json.objects("dispatches", indices_of(work.dispatches), [&](size_t i) {
    write_command(json, workload, work.dispatches[i], cost.dispatches[i]);
    json.values("groups", work.dispatches[i].groups);
    write_shader(json, "shader", workload, work.dispatches[i].kernel, cost.dispatches[i].kernel);
  });
  json.objects("transfers", cost.transfers,
               [&](const Cost& transfer) { write_cost_fields(json, transfer); });
}

void write_findings_field(JsonWriter& json, const std::vector<Finding>& findings) {
  json.objects("findings", findings, [&](const Finding& finding) {
    json.field("rule", finding.rule);
    json.field("problem", finding.problem);
    json.field("objects", finding.objects);
    json.field("fix", finding.fix);
    json.field("saved_ms", finding.saved_ms);
    write_whole(json, "saved_bytes", finding.saved_bytes);
    json.field("target", target_of(finding.selection));
    if (finding.what_if) json.field("what_if", to_string(*finding.what_if));
  });
}

void write_requested_fields(JsonWriter& json, const FrameReport& report) {
  json.values("desktop_path_signs", report.desktop_signs);
  if (report.without_what_ifs) {
    json.key("without_what_ifs").object([&] { write_cost_fields(json, *report.without_what_ifs); });
  }
  if (report.request.findings > 0) write_findings_field(json, report.findings);
  if (report.request.group_by) {
    json.objects("groups", report.groups, [&](const Group& group) {
      json.field("name", group.name);
      json.field("draws", group.draws.size());
      write_cost_fields(json, group.cost);
    });
  }
  if (report.headroom) {
    json.key("headroom").object([&] {
      json.field("fps", report.headroom->fps);
      json.field("lowest_clock_mhz", report.headroom->lowest_clock_mhz.value_or(NAN));
      json.field("dram_gb_per_s", report.headroom->dram_gb_per_s);
    });
  }
  if (report.request.sensitivity) {
    json.objects("sensitivity", report.levers, [&](const Lever& lever) {
      json.field("name", lever.name);
      json.field("latency", lever.latency);
      json.field("saved_ms", lever.saved_ms);
    });
  }
}

}  // namespace

void write_cost_fields(JsonWriter& json, const Cost& cost) {
  json.field("time_ms", cost.time_ms);
  write_whole(json, "dram_read_bytes", cost.dram.read_bytes);
  write_whole(json, "dram_write_bytes", cost.dram.write_bytes);
  json.field("bottleneck", unit_name(cost.bottleneck));
}

void write_frame_fields(JsonWriter& json, const PricedFrame& frame,
                        std::span<const std::string> unmodelled) {
  json.field("frame", frame.workload.frame_number);
  write_cost_fields(json, frame.estimate);
  json.field("latency_ms", frame.estimate.latency_ms);
  write_unit_times(json, "limiting_ms", frame.estimate.limiting);
  json.values("unmodelled", unmodelled);
  json.objects("passes", indices_of(frame.workload.passes), [&](size_t i) {
    write_pass(json, frame.workload, frame.workload.passes[i], frame.estimate.passes[i]);
  });
}

EstimateJson::EstimateJson(const Gpu& gpu, std::span<const WhatIf> what_ifs) {
  json_.open('{');
  json_.field("schema_version", kSchemaVersion);
  json_.field("gpu", gpu.name);
  json_.field("accuracy", describe_error(gpu));
  json_.values("what_ifs",
               what_ifs | std::views::transform([](const WhatIf& w) { return to_string(w); }));
  json_.key("frames").open('[');
}

std::string EstimateJson::add(const FrameReport& report) {
  json_.object([&] {
    write_frame_fields(json_, report, report.unmodelled);
    write_requested_fields(json_, report);
  });
  return json_.take();
}

std::string EstimateJson::finish(const RangeSummary& range) {
  json_.close(']');
  json_.field("mean_time_ms", range.mean_ms());
  json_.field("worst_time_ms", range.worst_ms);
  json_.field("worst_frame", range.worst_frame);
  json_.close('}');
  return json_.take();
}

std::string advice_json(const FrameReport& report) {
  JsonWriter json;
  json.object([&] {
    json.field("gpu", report.gpu.name);
    json.field("frame", report.workload.frame_number);
    write_cost_fields(json, report.estimate);
    json.values("unmodelled", report.unmodelled);
    write_requested_fields(json, report);
  });
  return json.take();
}

}  // namespace tilecast::report
