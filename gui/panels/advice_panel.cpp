#include "gui/panels/advice_panel.h"

#include <fmt/core.h>

#include "gui/widgets/text.h"
#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

// Returns whether it was clicked.
bool draw_finding(const report::Finding& finding, bool previewed) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 padding = px(9, 7);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  // The card's height is known only after its text, which must yet lie on top of it.
  canvas.ChannelsSplit(2);
  canvas.ChannelsSetCurrent(1);
  ImGui::SetCursorScreenPos(corner + padding);
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width - 2 * padding.x);
  text(finding.problem, kText, Font::kBold);
  text("Saves " + report::savings_of(finding), kGood, Font::kBold);
  if (previewed) {
    ImGui::SameLine();
    text("previewed", kAccent);
  }
  text(finding.objects, kFaint, Font::kSmall);
  text(finding.fix);
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  const ImVec2 size(width, ImGui::GetItemRectSize().y + 2 * padding.y);
  canvas.ChannelsSetCurrent(0);
  ImGui::SetCursorScreenPos(corner);
  ImGui::PushStyleColor(ImGuiCol_Button, previewed ? kMarkedGround : kRaised);
  const bool clicked = ImGui::Button("##finding", size);
  ImGui::PopStyleColor();
  if (previewed) canvas.AddRect(corner, corner + size, kAccent, ImGui::GetStyle().FrameRounding);
  canvas.ChannelsMerge();
  ImGui::Spacing();
  return clicked;
}

}  // namespace

void draw_advice(AdviceState& state, Session& session) {
  const SharedSnapshot now = session.snapshot();
  const auto* findings = state.findings.get(session.jobs(), now->frame_serial, now->serial, [now] {
    // A cache keeps every edited copy that it sees, so this one is not the snapshot's.
    PricingCache cache;
    return report::advise({now->original(), now->gpu, price(now->original(), now->gpu, cache)},
                          cache);
  });
  if (findings == nullptr) return placeholder(state.findings.excuse());
  if (findings->empty()) return placeholder("No rule finds anything to save.");
  fitted("Click one to select it and preview its fix.", kFaint);
  explain("Each saving is by that fix alone, on the frame as captured, so they need not add up.");
  for (const report::Finding& finding : *findings) {
    const auto& fix = finding.what_if;
    const bool previewed = fix && session.find_what_if(fix->edit, fix->target) != nullptr;
    ImGui::PushID(&finding - findings->data());
    if (draw_finding(finding, previewed)) {
      if (previewed) {
        session.remove_what_if(fix->edit, fix->target);
        session.select({});
      } else {
        session.preview(finding);
      }
    }
    ImGui::PopID();
  }
}

}  // namespace tilecast::gui
