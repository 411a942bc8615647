#include "report/exports/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "report/edits/work_items.h"
#include "report/output/json_writer.h"

namespace tilecast::report {
namespace {

constexpr int kProcess = 1;
constexpr int kFirstThread = 2;

// Viewers keep whole nanoseconds, and nest slices only if they nest after rounding.
int64_t nanoseconds(double time_ms) { return std::llround(time_ms * 1e6); }

class TraceWriter {
 public:
  TraceWriter(JsonWriter& json, const PricedFrame& frame) : json_(json), frame_(frame) {}

  void write_events() {
    write_name("process_name", Queue::kGeometry, frame_.gpu.name);
    for (uint32_t pass = 0; pass < frame_.workload.passes.size(); ++pass) {
      for (size_t kind = 0; kind < kQueueCount; ++kind) write_phase(pass, static_cast<Queue>(kind));
    }
    for (const Queue queue : queues_) write_name("thread_name", queue, queue_name(queue));
    double gb_per_s = 0;
    for (const auto& [time_ns, step] : rate_steps_) {
      gb_per_s += step;
      write_event("C", "DRAM", Queue::kGeometry, [&, time_ns = time_ns] {
        json_.field("ts", time_ns / 1e3);
        json_.key("args").object(
            [&] { json_.field("GB/s", std::abs(std::round(gb_per_s * 1e3)) / 1e3); });
      });
    }
  }

 private:
  void write_event(std::string_view type, std::string_view name, Queue queue,
                   const auto& write_rest) {
    json_.object([&] {
      json_.field("ph", type);
      json_.field("name", name);
      json_.field("pid", kProcess);
      json_.field("tid", static_cast<int>(queue) + kFirstThread);
      write_rest();
    });
  }

  void write_name(std::string_view kind, Queue queue, std::string_view name) {
    write_event("M", kind, queue,
                [&] { json_.key("args").object([&] { json_.field("name", name); }); });
  }

  void write_slice(std::string_view name, Queue queue, double start_ms, double end_ms,
                   std::string_view number, std::string_view limit) {
    if (nanoseconds(end_ms) <= nanoseconds(start_ms)) return;
    write_event("X", name, queue, [&] {
      json_.field("ts", nanoseconds(start_ms) / 1e3);
      json_.field("dur", (nanoseconds(end_ms) - nanoseconds(start_ms)) / 1e3);
      json_.key("args").object([&] {
        json_.field("number", number);
        json_.field("limited by", limit);
      });
    });
  }

  // A thread's slices must not cross, which only those of one hardware queue never do.
  void write_phase(uint32_t index, Queue kind) {
    const PassWork& work = frame_.workload.passes[index];
    const PassEstimate& pass = frame_.estimate.passes[index];
    const Phase& phase = pass.phases[static_cast<size_t>(kind)];
    const double span_ms = phase.end_ms - phase.start_ms;
    if (phase.work_ms <= 0 || span_ms <= 0) return;
    const Queue queue = phase.runs_on;
    queues_.insert(queue);
    const std::string name =
        kind == queue ? work.name : fmt::format("{} ({})", work.name, queue_name(kind));
    const std::string number = std::to_string(index);
    write_slice("bubble", queue, phase.start_ms - phase.bubble_ms, phase.start_ms, number,
                "another queue");
    write_slice(name, queue, phase.start_ms, phase.end_ms, number,
                unit_name(phase.limiting.largest()));
    const double gb_per_s = phase.dram.total_bytes() / span_ms / 1e6;
    rate_steps_[nanoseconds(phase.start_ms)] += gb_per_s;
    rate_steps_[nanoseconds(phase.end_ms)] -= gb_per_s;

    double start_ms = phase.start_ms;
    for (uint32_t i = 0; i < item_count(work); ++i) {
      const Cost& cost = cost_of(frame_.estimate, {index, i});
      double work_ms = cost.time_ms;
      if (work.kind == PassKind::kRender) {
        work_ms = kind == Queue::kGeometry ? pass.draws[i].geometry_ms : pass.draws[i].fragment_ms;
      }
      const double end_ms = std::min(start_ms + span_ms * work_ms / phase.work_ms, phase.end_ms);
      write_slice(work_item(frame_.workload, {index, i}).name, queue, start_ms, end_ms,
                  number_of({index, i}), unit_name(cost.bottleneck));
      start_ms = end_ms;
    }
  }

  JsonWriter& json_;
  const PricedFrame& frame_;
  std::set<Queue> queues_;
  std::map<int64_t, double> rate_steps_;  // in GB/s, by time
};

}  // namespace

std::string trace_json(const PricedFrame& frame) {
  JsonWriter json;
  json.object(
      [&] { json.key("traceEvents").array([&] { TraceWriter(json, frame).write_events(); }); });
  return json.take();
}

}  // namespace tilecast::report
