#include "gui/panels/graph_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "gui/panels/inspector/state_names.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

constexpr float kCardHead = 26;
constexpr float kImageRow = 19;
constexpr float kCardGap = 8;
constexpr float kBytesColumn = 98;
constexpr float kTrackPitch = 9;
constexpr float kMostGutter = 110;

void paint_right(ImVec2 right, std::string_view words, ImU32 colour) {
  paint_text(right - ImVec2(width_of(words), 0), width_of(words), words, colour);
}

void paint_bytes(ImVec2 right, double bytes, std::string_view operation) {
  paint_right(
      right,
      bytes > 0 ? fmt::format("{} {}", operation, format_bytes(bytes)) : std::string(operation),
      bytes > 0 ? kText : kFaint);
}

void draw_card(Session& session, const GraphNode& node, const ImRect& card) {
  const Snapshot& now = *session.snapshot();
  const PassWork& work = now.workload->passes[node.pass];
  const PassEstimate& cost = now.estimate.passes[node.pass];
  ImGui::SetCursorScreenPos(card.Min);
  ImGui::PushID(node.pass);
  ImGui::PushStyleColor(ImGuiCol_Button, kRaised);
  if (ImGui::Button("##card", card.GetSize())) session.select_pass(node.pass);
  ImGui::PopStyleColor();
  ImGui::PopID();
  if (ImGui::IsItemHovered()) {
    const Tooltip tooltip;
    text(fmt::format("{}: {}", work.name, report::contents_of(work)), kText, Font::kBold);
    describe_cost(cost);
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(card.Min, {card.Min.x + px(4), card.Max.y}, colour_of(cost.bottleneck),
                       px(3), ImDrawFlags_RoundCornersLeft);
  if (session.focus().pass == node.pass)
    canvas.AddRect(card.Min, card.Max, kAccent, px(3), 0, px(2));
  const ImVec2 left = card.Min + px(12, 5);
  const ImVec2 right(card.Max.x - px(8), left.y);
  paint_text(left, right.x - left.x - px(64), fmt::format("{}  {}", node.pass, work.name), kText,
             Font::kBold);
  paint_right(right, format_ms(cost.time_ms), kText);
  for (size_t i = 0; i < node.written.size(); ++i) {
    const ImVec2 down(0, px(kCardHead - 4) + i * px(kImageRow));
    const bool is_attachment = i < cost.attachments.size();
    paint_text(left + down, right.x - left.x - px(kBytesColumn) * (is_attachment ? 2 : 1),
               report::image_name(*now.workload, node.written[i]), kFaint);
    if (!is_attachment) {
      paint_bytes(right + down, node.written.size() == 1 ? cost.dram.write_bytes : 0, "write");
      continue;
    }
    paint_bytes(right + down - px(kBytesColumn, 0), cost.attachments[i].loaded_bytes,
                load_name(work.attachments[i].load));
    paint_bytes(right + down, cost.attachments[i].stored_bytes,
                store_name(work.attachments[i].store));
  }
}

void draw_edge(const GraphEdge& edge, const std::vector<ImRect>& cards, float pitch, ImU32 colour) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 start =
      cards[edge.node].Min + ImVec2(0, px(kCardHead + 8) + edge.written * px(kImageRow));
  const float track_x = start.x - px(12) - edge.track * pitch;
  const float bend = px(5);
  canvas.AddCircleFilled(start - px(3, 0), px(3), colour);
  for (const uint32_t reader : edge.readers) {
    const ImVec2 end = cards[reader].Min + px(0, kCardHead / 2);
    canvas.PathLineTo(start);
    canvas.PathLineTo({track_x + bend, start.y});
    canvas.PathBezierQuadraticCurveTo({track_x, start.y}, {track_x, start.y + bend}, 3);
    canvas.PathLineTo({track_x, end.y - bend});
    canvas.PathBezierQuadraticCurveTo({track_x, end.y}, {track_x + bend, end.y}, 3);
    canvas.PathLineTo(end - px(4, 0));
    canvas.PathStroke(colour, ImDrawFlags_None, px(1));
    canvas.AddTriangleFilled(end, end - px(7, 4), end - px(7, -4), colour);
  }
}

void draw_edges(const PassGraph& graph, const std::vector<ImRect>& cards, float pitch,
                const Focus& focus) {
  const auto is_focused = [&](uint32_t node) { return focus.pass == graph.nodes[node].pass; };
  for (const bool lit : {false, true}) {
    for (const GraphEdge& edge : graph.edges) {
      if (!ImGui::IsRectVisible(cards[edge.node].Min, cards[edge.readers.back()].Max)) continue;
      if (lit == (is_focused(edge.node) || std::ranges::any_of(edge.readers, is_focused))) {
        draw_edge(edge, cards, pitch, lit ? kAccent : rgb(0x7A8394));
      }
    }
  }
}

}  // namespace

void draw_graph(GraphState& state, Session& session) {
  const SharedSnapshot now = session.snapshot();
  const PassGraph& graph =
      state.graph.get(now->workload_serial, [&] { return build_pass_graph(*now->workload); });
  if (graph.nodes.empty()) return placeholder("No pass of this frame uses an image.");
  fitted("DRAM bytes of each attachment. Arrows lead to the passes that read it.", kFaint);
  ImGui::BeginChild("cards");
  const float pitch = std::min(px(kTrackPitch), px(kMostGutter) / std::max(graph.tracks, 1U));
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const float right = origin.x + ImGui::GetContentRegionAvail().x - px(4);
  const bool follows_focus =
      std::exchange(state.focus_serial, session.focus_serial()) != session.focus_serial();
  std::vector<ImRect> cards;
  float top = origin.y + px(2);
  for (const GraphNode& node : graph.nodes) {
    const ImRect& card =
        cards.emplace_back(origin.x + px(10) + ImFloor(pitch * graph.tracks), top, right,
                           top + px(kCardHead + 2) + node.written.size() * px(kImageRow));
    top = card.Max.y + px(kCardGap);
    if (ImGui::IsRectVisible(card.Min, card.Max)) {
      draw_card(session, node, card);
    } else if (follows_focus && session.focus().pass == node.pass) {
      ImGui::SetScrollFromPosY(card.GetCenter().y - ImGui::GetWindowPos().y);
    }
  }
  draw_edges(graph, cards, pitch, session.focus());
  ImGui::SetCursorScreenPos({origin.x, top});
  ImGui::EndChild();
}

}  // namespace tilecast::gui
