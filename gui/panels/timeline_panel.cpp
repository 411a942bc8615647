#include "gui/panels/timeline_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/edits/work_items.h"

namespace tilecast::gui {
namespace {

constexpr float kLaneNameWidth = 76;
constexpr float kRulerHeight = 16;
constexpr float kFoldedWidth = 3;
constexpr float kPassShareOfLane = 0.64F;
constexpr float kEmptyLaneHeight = 15;
constexpr double kZoomPerNotch = 1.3;
constexpr ImU32 kReadColour = rgb(0xD55E00);
constexpr ImU32 kWriteColour = rgb(0xF3B98C);

// Where times and queues are on the screen.
struct TimeCanvas {
  const Snapshot& now;
  ImRect area;
  TimeRange view;
  bool hovered = false;
  std::array<ImRect, kQueueCount> lanes{};
  ImRect traffic;
  ImDrawList& paint = *ImGui::GetWindowDrawList();

  double ms_per_px() const { return view.length_ms() / area.GetWidth(); }
  double ms_at(float x) const { return view.start_ms + (x - area.Min.x) * ms_per_px(); }
  float x_of(double ms) const {
    return std::clamp<double>(area.Min.x + (ms - view.start_ms) / ms_per_px(), area.Min.x - px(8),
                              area.Max.x + px(8));
  }
  ImRect box(TimeRange range, float top, float bottom) const {
    const float left = ImFloor(x_of(range.start_ms));
    return {left, top, std::max(left + 1, ImFloor(x_of(range.end_ms)) - 1), bottom};
  }
  bool points_at(const ImRect& box) const {
    return hovered && ImGui::IsMouseHoveringRect(box.Min, box.Max + ImVec2(1, 0));
  }
};

void place_lanes(TimeCanvas& canvas, const Timeline& timeline) {
  const auto used =
      std::ranges::count_if(timeline.lanes, [](const Lane& lane) { return !lane.passes.empty(); });
  float top = canvas.area.Min.y + px(kRulerHeight);
  const float room = canvas.area.Max.y - top - px(kEmptyLaneHeight) * (kQueueCount - used);
  const float height = ImFloor(std::min(room / (used + 1), px(52)));
  for (size_t queue = 0; queue < kQueueCount; ++queue) {
    const float bottom =
        top + (timeline.lanes[queue].passes.empty() ? px(kEmptyLaneHeight) : height);
    canvas.lanes[queue] = {canvas.area.Min.x, top, canvas.area.Max.x, bottom - px(3)};
    top = bottom;
  }
  canvas.traffic = {{canvas.area.Min.x, top}, canvas.area.Max};
}

void draw_lane_name(const ImRect& lane, std::string_view name, ImU32 colour) {
  paint_text({lane.Min.x - px(kLaneNameWidth), lane.GetCenter().y - px(7)}, px(kLaneNameWidth),
             name, colour, Font::kSmall);
  ImGui::GetWindowDrawList()->AddRectFilled(lane.Min, lane.Max, rgb(0x14161B));
}

void draw_ruler(const TimeCanvas& canvas) {
  const double step_ms = round_step(px(80) * canvas.ms_per_px());
  const int decimals = std::max(0.0, -std::floor(std::log10(step_ms)));
  for (int64_t tick = std::ceil(canvas.view.start_ms / step_ms);
       tick * step_ms < canvas.view.end_ms; ++tick) {
    const float x = ImFloor(canvas.x_of(tick * step_ms));
    canvas.paint.AddLine({x, canvas.area.Min.y}, {x, canvas.area.Max.y}, kRaised);
    const std::string time = fmt::format("{:.{}f} ms", tick * step_ms, decimals);
    if (x + px(4) + width_of(time, Font::kSmall) > canvas.area.Max.x) break;
    paint_text({x + px(4), canvas.area.Min.y}, px(80), time, kFaint, Font::kSmall);
  }
}

void draw_slice(const TimeCanvas& canvas, const ImRect& box, Unit unit, std::string_view name,
                bool dimmed, bool selected) {
  constexpr ImU32 kDimmed = IM_COL32(255, 255, 255, 110);
  canvas.paint.AddRectFilled(box.Min, box.Max,
                             dimmed ? colour_of(unit) & kDimmed : colour_of(unit));
  const float left = std::max(box.Min.x, canvas.area.Min.x) + px(4);
  if (box.GetHeight() >= px(13) && box.Max.x - left > px(24)) {
    paint_text({left, box.GetCenter().y - px(7)},
               std::min(box.Max.x, canvas.area.Max.x) - left - px(2), name,
               dimmed || unit == Unit::kTileMemory ? kText : kGround, Font::kSmall);
  }
  if (selected)
    canvas.paint.AddRect(box.Min - ImVec2(1, 1), box.Max + ImVec2(1, 1), IM_COL32_WHITE, 0, 0,
                         px(2));
}

bool clicked_without_drag() {
  return ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         ImLengthSqr(ImGui::GetMouseDragDelta()) == 0;
}

void tell_of_folding(const FoldedSlices& folded) {
  if (folded.count > 1)
    text(fmt::format("The longest of {} here: zoom in for the rest", folded.count), kFaint);
}

void draw_bubble(const TimeCanvas& canvas, const Phase& phase, const ImRect& row) {
  const ImRect box =
      canvas.box({phase.start_ms - phase.bubble_ms, phase.start_ms}, row.Min.y, row.Max.y);
  if (box.GetWidth() < px(kFoldedWidth)) return;
  canvas.paint.PushClipRect(box.Min, box.Max, true);
  const float pitch = px(6);
  for (int line = -box.GetHeight() / pitch; line * pitch < box.GetWidth(); ++line) {
    const float x = box.Min.x + line * pitch;
    canvas.paint.AddLine({x, box.Max.y}, {x + box.GetHeight(), box.Min.y}, rgb(0x596070));
  }
  canvas.paint.PopClipRect();
  if (!canvas.points_at(box)) return;
  const Tooltip tooltip;
  text("Bubble of " + format_ms(phase.bubble_ms), kText, Font::kBold);
  const std::vector<PassWork>& passes = canvas.now.workload->passes;
  text(phase.waited_for < passes.size()
           ? fmt::format("A barrier holds this queue until pass {} ({}) is done.", phase.waited_for,
                         passes[phase.waited_for].name)
           : "A barrier holds this queue until earlier work is done.");
}

void draw_lane(const TimeCanvas& canvas, const Lane& lane, Queue queue, Session& session) {
  const ImRect& space = canvas.lanes[static_cast<size_t>(queue)];
  const float split = lane.items.empty()
                          ? space.Max.y
                          : ImFloor(ImLerp(space.Min.y, space.Max.y, kPassShareOfLane));
  const Workload& workload = *canvas.now.workload;
  const Focus& focus = session.focus();
  const double least_ms = px(kFoldedWidth) * canvas.ms_per_px();
  for (const Slice& slice : lane.passes) {
    const Phase& phase = canvas.now.estimate.passes[slice.pass].phase(queue);
    if (phase.bubble_ms > least_ms) draw_bubble(canvas, phase, {space.Min, {space.Max.x, split}});
  }
  for (const FoldedSlices& folded : fold(lane.passes, canvas.view, least_ms)) {
    const Slice& slice = *folded.longest;
    const ImRect box = canvas.box(folded, space.Min.y, split);
    draw_slice(canvas, box, slice.unit, workload.passes[slice.pass].name, false,
               focus.pass == slice.pass && !focus.item);
    if (!canvas.points_at(box)) continue;
    const Phase& phase = canvas.now.estimate.passes[slice.pass].phase(queue);
    const Tooltip tooltip;
    text(fmt::format("Pass {}: {}, {} work", slice.pass, workload.passes[slice.pass].name,
                     queue_name(queue)),
         kText, Font::kBold);
    describe_cost({.time_ms = phase.work_ms, .limiting = phase.limiting, .dram = phase.dram});
    tell_of_folding(folded);
    if (clicked_without_drag()) session.select_pass(slice.pass);
  }
  for (const FoldedSlices& folded : fold(lane.items, canvas.view, least_ms)) {
    const report::DrawRef ref{folded.longest->pass, folded.longest->item};
    const std::string& name = report::work_item(workload, ref).name;
    const ImRect box = canvas.box(folded, split + 1, space.Max.y);
    draw_slice(canvas, box, folded.longest->unit, name,
               focus.draw() != ref && !focus.marked.has_draw(ref), focus.draw() == ref);
    if (!canvas.points_at(box)) continue;
    const Tooltip tooltip;
    text(fmt::format("{}: {}", report::number_of(ref), name), kText, Font::kBold);
    describe_cost(report::cost_of(canvas.now.estimate, ref));
    tell_of_folding(folded);
    if (clicked_without_drag()) session.select_draw(ref);
  }
}

// From the end of `earlier` to the start of one phase of a later pass.
void draw_arrow(const TimeCanvas& canvas, uint32_t earlier, const Phase& to, size_t to_queue,
                ImU32 colour) {
  if (earlier >= canvas.now.estimate.passes.size()) return;
  const auto& phases = canvas.now.estimate.passes[earlier].phases;
  const auto last = std::ranges::max_element(phases, {}, [&](const Phase& phase) {
    return phase.work_ms > 0 && phase.start_ms < to.start_ms ? phase.end_ms : -1;
  });
  if (last->work_ms <= 0) return;
  const ImVec2 start(canvas.x_of(last->end_ms), canvas.lanes[last - phases.begin()].Min.y + px(8));
  const ImVec2 end(canvas.x_of(to.start_ms), canvas.lanes[to_queue].Min.y + px(8));
  canvas.paint.AddBezierCubic(start, start + px(8, 0), end - px(14, 0), end, colour, px(1));
  canvas.paint.AddTriangleFilled(end, end - px(6, 3), end - px(6, -3), colour);
}

void draw_dependencies(const TimeCanvas& canvas, const Focus& focus) {
  const double least_bubble_ms = px(12) * canvas.ms_per_px();
  for (uint32_t pass = 0; pass < canvas.now.estimate.passes.size(); ++pass) {
    bool is_first = true;
    for (size_t queue = 0; queue < kQueueCount; ++queue) {
      const Phase& phase = canvas.now.estimate.passes[pass].phases[queue];
      if (phase.work_ms <= 0) continue;
      if (phase.bubble_ms > least_bubble_ms)
        draw_arrow(canvas, phase.waited_for, phase, queue, kText);
      if (focus.pass != pass || !std::exchange(is_first, false)) continue;
      for (const Dependency& dependency : canvas.now.workload->passes[pass].dependencies) {
        const bool holds_geometry = queue != 0 || phase.waited_for == dependency.after_pass;
        const size_t held = holds_geometry ? queue : static_cast<size_t>(Queue::kFragment);
        draw_arrow(canvas, dependency.after_pass, canvas.now.estimate.passes[pass].phases[held],
                   held, kAccent);
      }
    }
  }
}

void draw_traffic(const TimeCanvas& canvas, const Timeline& timeline) {
  if (timeline.most_gb_per_s <= 0) return;
  const ImRect& space = canvas.traffic;
  const auto y_of = [&](double gb_per_s) {
    return ImLerp(space.Max.y, space.Min.y, gb_per_s / timeline.most_gb_per_s);
  };
  for (const TrafficStep& step : timeline.traffic) {
    if (step.end_ms < canvas.view.start_ms || step.start_ms > canvas.view.end_ms) continue;
    const ImRect box(canvas.x_of(step.start_ms), space.Min.y, canvas.x_of(step.end_ms),
                     space.Max.y);
    const float middle = y_of(step.read_gb_per_s);
    canvas.paint.AddRectFilled({box.Min.x, middle}, box.Max, kReadColour);
    canvas.paint.AddRectFilled({box.Min.x, y_of(step.read_gb_per_s + step.write_gb_per_s)},
                               {box.Max.x, middle}, kWriteColour);
    if (!canvas.hovered || !box.Contains(ImGui::GetMousePos())) continue;
    const Tooltip tooltip;
    text(fmt::format("DRAM: {:.2f} GB/s read, {:.2f} GB/s written", std::abs(step.read_gb_per_s),
                     std::abs(step.write_gb_per_s)));
  }
}

void draw_timeline_title(TimelineState& state, const Timeline& timeline) {
  text("Timeline", kText, Font::kBold);
  explain(
      "One frame on an idle GPU, coloured by limiting unit. Under each pass, its draws share out "
      "its time. "
      "Hatching is a bubble, and arrows are dependencies.");
  ImGui::SameLine();
  if (!state.zoom) {
    text("scroll to zoom, drag to pan", kFaint);
  } else if (ImGui::SmallButton("Whole frame")) {
    state.zoom.reset();
  }
  const std::string scale = fmt::format("DRAM, up to {:.3g} GB/s:", timeline.most_gb_per_s);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - width_of(scale) - legend_entry_width("read") -
                  legend_entry_width("written") - px(20));
  text(scale, kFaint);
  ImGui::SameLine();
  legend_entry(kReadColour, "read");
  ImGui::SameLine();
  legend_entry(kWriteColour, "written");
}

void move_view(TimelineState& state, const TimeCanvas& canvas, double whole_ms) {
  const ImGuiIO& io = ImGui::GetIO();
  if (canvas.hovered && io.MouseWheel != 0) {
    state.zoom = zoomed(canvas.view, std::pow(kZoomPerNotch, io.MouseWheel),
                        canvas.ms_at(io.MousePos.x), whole_ms);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    state.zoom = panned(canvas.view, -io.MouseDelta.x * canvas.ms_per_px(), whole_ms);
  }
  if (state.zoom && state.zoom->length_ms() >= whole_ms) state.zoom.reset();
}

}  // namespace

void draw_timeline(TimelineState& state, Session& session) {
  const SharedSnapshot now = session.snapshot();
  if (std::exchange(state.frame_serial, now->frame_serial) != now->frame_serial) state.zoom.reset();
  const double whole_ms = now->estimate.latency_ms;
  if (whole_ms <= 0) return placeholder("The frame has no work.");
  const Timeline& timeline =
      state.timeline.get(now->serial, [&] { return build_timeline(now->estimate); });
  draw_timeline_title(state, timeline);

  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(kLaneNameWidth));
  ImGui::InvisibleButton("timeline", ImMax(ImGui::GetContentRegionAvail(), {1, 1}));
  TimeCanvas canvas{*now,
                    {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()},
                    panned(state.zoom.value_or(TimeRange{0, whole_ms}), 0, whole_ms),
                    ImGui::IsItemHovered()};
  move_view(state, canvas, whole_ms);
  place_lanes(canvas, timeline);
  for (size_t queue = 0; queue < kQueueCount; ++queue) {
    draw_lane_name(canvas.lanes[queue], queue_name(static_cast<Queue>(queue)),
                   timeline.lanes[queue].passes.empty() ? kFaint : kText);
  }
  draw_lane_name(canvas.traffic, "DRAM traffic", kText);
  canvas.paint.PushClipRect(canvas.area.Min, canvas.area.Max, true);
  draw_ruler(canvas);
  for (size_t queue = 0; queue < kQueueCount; ++queue)
    draw_lane(canvas, timeline.lanes[queue], static_cast<Queue>(queue), session);
  draw_dependencies(canvas, session.focus());
  draw_traffic(canvas, timeline);
  canvas.paint.PopClipRect();
}

}  // namespace tilecast::gui
