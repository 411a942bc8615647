#include "gui/panels/inspector/inspector.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.h"
#include "gui/panels/inspector/sections.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/edits/removal.h"
#include "report/edits/work_items.h"
#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

constexpr size_t kLeversListed = 5;
constexpr std::string_view kBusyHelp =
    "How long each unit is busy. Units work side by side, so these overlap.";
constexpr std::string_view kLimitingHelp =
    "The time, shared out by the unit that set each part of it.";

void draw_heading(std::string_view kind, std::string_view name, const Cost& cost) {
  fitted(kind, kFaint, Font::kSmall);
  wrapped(name, kText, Font::kBold);
  text(format_ms(cost.time_ms) + ", limited by");
  ImGui::SameLine();
  unit_label(cost.bottleneck);
}

void add_traffic_fact(const Facts& facts, const Traffic& dram) {
  facts.add("DRAM",
            fmt::format("{} read, {} written", format_bytes(dram.read_bytes),
                        format_bytes(dram.write_bytes)),
            "Traffic with main memory.");
}

void draw_sensitivity(InspectorState& state, Session& session, double time_ms) {
  const SharedSnapshot now = session.snapshot();
  const SensitivityScope scope{session.focus().pass, session.focus().item};
  section("Sensitivity",
          "The share of the time saved by 10% more of a rate, or as much less of a wait.");
  const auto* levers = state.levers.get(
      session.jobs(), {now->workload_serial, scope.pass, scope.command}, now->serial,
      [now, scope] { return sensitivity(*now->workload, now->gpu, *now->cache, scope); });
  if (levers == nullptr) return wrapped(state.levers.excuse(), kFaint);
  if (levers->empty()) return wrapped("No single rate or wait changes this time.", kFaint);
  std::vector<Bar> bars;
  for (const Lever& lever : std::span(*levers).first(std::min(levers->size(), kLeversListed))) {
    bars.push_back({lever.name, lever.saved_ms,
                    fmt::format("{:.1f}%", 100 * lever.saved_ms / time_ms), kGood,
                    format_ms(lever.saved_ms) + " saved if this were 10% better."});
  }
  bar_chart("levers", bars);
}

void inspect_frame(InspectorState& state, Session& session) {
  const Snapshot& now = *session.snapshot();
  draw_heading("WHOLE FRAME", report::frame_title(now.document->input, *now.workload),
               now.estimate);
  {
    const Facts facts("frame");
    facts.add("One alone", format_ms(now.estimate.latency_ms),
              "One frame from start to end, on an idle GPU.");
    facts.add("Captured on", now.workload->origin.device);
    facts.add("Accuracy", describe_error(now.gpu));
    for (const std::string& gap : list_unmodelled(*now.workload))
      facts.add("Not modelled", gap, "So the time is a lower bound.", kBad);
  }
  section("Time by limiting unit", kLimitingHelp);
  unit_chart("limiting", now.estimate.limiting, 0);
  draw_sensitivity(state, session, now.estimate.time_ms);
}

void inspect_pass(InspectorState& state, Session& session, uint32_t pass) {
  const Snapshot& now = *session.snapshot();
  const PassWork& work = now.workload->passes[pass];
  const PassEstimate& cost = now.estimate.passes[pass];
  if (report::is_blank(work)) return placeholder("A what-if has removed this pass.");
  draw_heading(fmt::format("PASS {}", pass), work.name, cost);
  {
    const Facts facts("pass");
    const TileLayout& layout = cost.layout;
    facts.add("Work", report::contents_of(work));
    add_traffic_fact(facts, cost.dram);
    facts.add("Overhead", format_ms(cost.overhead.time_ms),
              "Fixed costs, imbalance, and the loads and stores that shading does not hide.");
    if (work.kind == PassKind::kRender) {
      facts.add("Rendered",
                fmt::format("{}: {} of {}×{} pixels", mode_name(layout.mode),
                            layout.columns * layout.rows, layout.width_px, layout.height_px),
                "How this GPU divides the pass.");
    }
  }
  draw_pass_phases(cost);
  section("Time by limiting unit", kLimitingHelp);
  unit_chart("limiting", cost.limiting, 0);
  draw_attachments(*now.workload, work, cost);
  draw_sensitivity(state, session, cost.time_ms);
}

void draw_cost_page(InspectorState& state, const Snapshot& now, report::DrawRef ref) {
  const PassWork& pass = now.workload->passes[ref.pass];
  const Cost& cost = report::cost_of(now.estimate, ref);
  if (pass.kind == PassKind::kCompute) {
    {
      const Facts facts("dispatch");
      facts.add("Work", report::contents_of(*now.workload, ref));
      add_traffic_fact(facts, cost.dram);
    }
    section("Components", kBusyHelp);
    unit_chart("busy", cost.busy, cost.time_ms);
    return draw_dispatch(state.dispatch, now, ref);
  }
  const DrawEstimate& draw = now.estimate.passes[ref.pass].draws[ref.index];
  {
    const Facts facts("draw");
    facts.add("Geometry",
              fmt::format("{}, {} vertices shaded", format_ms(draw.geometry_ms),
                          format_count(draw.vertices_shaded)),
              "Its time on the geometry queue.");
    facts.add("Fragments",
              fmt::format("{}, {} pixels visible", format_ms(draw.fragment_ms),
                          format_count(pass.draws[ref.index].fragments.pixels_visible)),
              "Its time on the fragment queue.");
    add_traffic_fact(facts, cost.dram);
  }
  section("Use of each unit", kBusyHelp);
  unit_chart("busy", cost.busy, cost.time_ms);
  draw_depth_notes(draw);
  draw_funnels(pass.draws[ref.index], draw);
}

void draw_state_page(const Workload& workload, report::DrawRef ref) {
  const PassWork& pass = workload.passes[ref.pass];
  if (pass.kind == PassKind::kCompute) {
    const DispatchWork& work = pass.dispatches[ref.index];
    if (work.images_read.empty() && work.images_written.empty())
      wrapped("It uses no image.", kFaint);
    draw_images(workload, "Images written", work.images_written);
  } else {
    draw_pipeline_state(workload, pass.draws[ref.index]);
  }
  draw_images(workload, "Textures", report::work_item(workload, ref).images_read);
}

void inspect_item(InspectorState& state, Session& session, report::DrawRef ref) {
  using Page = InspectorState::Page;
  const Snapshot& now = *session.snapshot();
  const PassWork& pass = now.workload->passes[ref.pass];
  const report::WorkItem item = report::work_item(*now.workload, ref);
  draw_heading(fmt::format("{} {}, in {}", pass.kind == PassKind::kCompute ? "DISPATCH" : "DRAW",
                           report::number_of(ref), pass.name),
               item.name, report::cost_of(now.estimate, ref));
  if (!item.unmodelled.empty()) wrapped("Not modelled: " + item.unmodelled, kBad);
  ImGui::Spacing();
  for (const auto& [page, title] :
       {std::pair(Page::kCost, "Cost"), {Page::kShaders, "Shaders"}, {Page::kState, "State"}}) {
    if (page != Page::kCost) ImGui::SameLine(0, px(16));
    if (ImGui::RadioButton(title, state.page == page)) state.page = page;
  }
  ImGui::Spacing();
  if (state.page == Page::kShaders) return draw_shaders(state.shaders, session, ref);
  if (state.page == Page::kState) return draw_state_page(*now.workload, ref);
  draw_cost_page(state, now, ref);
  draw_sensitivity(state, session, report::cost_of(now.estimate, ref).time_ms);
}

}  // namespace

void draw_inspector(InspectorState& state, Session& session) {
  const Focus& focus = session.focus();
  if (focus.item) return inspect_item(state, session, *focus.draw());
  if (focus.pass) return inspect_pass(state, session, *focus.pass);
  inspect_frame(state, session);
}

}  // namespace tilecast::gui
