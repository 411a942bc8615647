#include <algorithm>
#include <cmath>

#include "report/exports/json.h"
#include "report/study/sweep_summary.h"

namespace tilecast::report {
namespace {

void write_place(JsonWriter& json, uint32_t pass) { json.field("pass", pass); }

void write_place(JsonWriter& json, DrawRef draw) {
  json.field("pass", draw.pass);
  json.field("draw", draw.index);
}

template <typename Ref>
void write_change_list(JsonWriter& json, std::string_view name,
                       const std::vector<Change<Ref>>& changes) {
  const auto write_side = [&](std::string_view side, const std::optional<Ref>& ref,
                              double time_ms) {
    if (!ref) return json.key(side).null();
    json.key(side).object([&] {
      write_place(json, *ref);
      json.field("time_ms", time_ms);
    });
  };
  json.objects(name, changes, [&](const Change<Ref>& change) {
    json.field("name", change.name);
    json.field("change_ms", change.change_ms());
    write_side("before", change.before, change.before_ms);
    write_side("after", change.after, change.after_ms);
    json.values("causes", change.causes);
  });
}

void write_axis_value(JsonWriter& json, const Sweep& sweep, size_t point, size_t axis) {
  const KeyType type = gpu_keys()[sweep.axes()[axis].key].type;
  const double value = sweep.axes()[axis].values[sweep.position(point, axis)];
  if (type == KeyType::kChoice) return json.value(sweep.value_text(point, axis));
  if (type == KeyType::kSwitch) return json.value(value != 0);
  json.value(value);
}

void write_point(JsonWriter& json, const Sweep& sweep, size_t point) {
  for (size_t axis = 0; axis < sweep.axes().size(); ++axis) {
    write_axis_value(json.key(gpu_keys()[sweep.axes()[axis].key].name), sweep, point, axis);
  }
}

void write_sweep_summary(JsonWriter& json, const Sweep& sweep, uint32_t gpu,
                         std::optional<double> target_ms) {
  const SweepSummary summary = summarise_sweep(sweep, gpu, target_ms);
  json.field("gpu", sweep.gpus()[gpu].name);
  json.key("flattens_at").object([&] {
    for (size_t axis = 0; axis < summary.knees.size(); ++axis) {
      json.key(gpu_keys()[sweep.axes()[axis].key].name);
      const Knee& knee = summary.knees[axis];
      knee.flattens ? write_axis_value(json, sweep, knee.point, axis) : json.null();
    }
  });
  if (!target_ms) return;
  json.field("target_ms", *target_ms);
  json.objects("smallest", summary.smallest,
               [&](size_t point) { write_point(json, sweep, point); });
}

}  // namespace

std::string comparison_json(const Workload& workload, std::span<const ComparedGpu> gpus) {
  JsonWriter json;
  json.object([&] {
    json.objects("gpus", gpus, [&](const ComparedGpu& gpu) {
      json.field("gpu", gpu.gpu.name);
      json.field("accuracy", describe_error(gpu.gpu));
      json.field("reason", gpu.reason);
      json.objects("differences", gpu.differences, [&](const Difference& difference) {
        json.field("pass", difference.pass);
        if (difference.draw) json.field("draw", *difference.draw);
        json.field("change_ms", difference.time_ms - difference.reference_ms);
        json.field("reason", difference.reason);
      });
      write_frame_fields(json, {workload, gpu.gpu, gpu.estimate}, list_unmodelled(workload));
    });
  });
  return json.take();
}

std::string diff_json(const PricedFrame& before, const PricedFrame& after, const FrameDiff& diff) {
  JsonWriter json;
  json.object([&] {
    json.field("gpu", after.gpu.name);
    for (const PricedFrame* frame : {&before, &after}) {
      json.key(frame == &before ? "before" : "after").object([&] {
        json.field("frame", frame->workload.frame_number);
        write_cost_fields(json, frame->estimate);
        json.values("unmodelled", list_unmodelled(frame->workload));
      });
    }
    json.field("change_ms", after.estimate.time_ms - before.estimate.time_ms);
    write_change_list(json, "passes", diff.passes);
    write_change_list(json, "draws", diff.draws);
    json.field("unchanged_draws", diff.unchanged_draws);
  });
  return json.take();
}

std::string sweep_json(const Sweep& sweep, std::optional<double> target_ms) {
  JsonWriter json;
  json.object([&] {
    json.objects("rows", sweep.rows(), [&](const SweepRow& row) {
      json.field("input", sweep.inputs()[row.input]);
      json.field("gpu", sweep.gpus()[row.gpu].name);
      write_point(json, sweep, row.point);
      json.field("time_ms", row.time_ms);
      json.field("worst_time_ms", row.worst_ms);
      json.field("dram_bytes", std::llround(row.dram_bytes));
      json.field("bottleneck", unit_name(row.bottleneck));
      json.field("lower_bound", row.lower_bound);
    });
    if (!sweep.is_whole()) return;
    json.key("summaries").array([&] {
      for (uint32_t gpu = 0; gpu < sweep.gpus().size(); ++gpu) {
        json.object([&] { write_sweep_summary(json, sweep, gpu, target_ms); });
      }
    });
  });
  return json.take();
}

std::string budget_json(std::span<const BudgetResult> results) {
  JsonWriter json;
  json.object([&] {
    json.field("over", std::ranges::any_of(results, &BudgetResult::is_over));
    json.objects("limits", results, [&](const BudgetResult& result) {
      json.field("gpu", result.gpu);
      json.field("subject", result.subject());
      json.field("line", result.limit.line);
      json.field("unit", result.limit.measure == Measure::kTime ? "ms" : "bytes");
      json.field("value", result.value);
      json.field("most", result.most);
      if (result.baseline) json.field("baseline", *result.baseline);
      json.field("frame", result.frame);
      json.field("lower_bound", result.lower_bound);
      json.field("over", result.is_over());
    });
  });
  return json.take();
}

}  // namespace tilecast::report
