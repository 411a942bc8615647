#include "gui/shell/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "gui/widgets/text.h"

namespace tilecast::gui {
namespace {

constexpr float kPanelGap = 5;

void draw_panel(const char* id, const ImRect& area, const std::function<void()>& draw_contents) {
  ImGui::SetCursorScreenPos(area.Min);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kPanel);
  const bool visible =
      ImGui::BeginChild(id, ImMax(area.GetSize(), {1, 1}), false,
                        ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar |
                            ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NavFlattened);
  ImGui::PopStyleColor();
  if (visible) draw_contents();
  ImGui::EndChild();
}

// The gap between two panels. Dragging it by `span` changes `share` by one.
void draw_splitter(const char* id, const ImRect& gap, ImGuiAxis axis, float span, float& share) {
  ImGui::SetCursorScreenPos(gap.Min);
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav | ImGuiItemFlags_NoTabStop, true);
  ImGui::InvisibleButton(id, ImMax(gap.GetSize(), {1, 1}));
  ImGui::PopItemFlag();
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(axis == ImGuiAxis_X ? ImGuiMouseCursor_ResizeEW
                                              : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(gap.Min, gap.Max, kLine);
  }
  if (ImGui::IsItemActive())
    share = std::clamp(share + ImGui::GetIO().MouseDelta[axis] / span, kLeastPanelShare,
                       kMostPanelShare);
}

void draw_tab_titles(Tab& current, Tab first, Tab last) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushFont(font(Font::kBold));
  const float foot = ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() + px(2);
  const float left = ImGui::GetCursorScreenPos().x;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled({left, foot}, {left + ImGui::GetContentRegionAvail().x, foot + 1}, kLine);
  for (size_t index = static_cast<size_t>(first); index <= static_cast<size_t>(last); ++index) {
    const auto tab = static_cast<Tab>(index);
    if (tab != first) ImGui::SameLine(0, px(4));
    ImGui::PushStyleColor(ImGuiCol_Text, tab == current ? kText : kFaint);
    if (ImGui::Button(kTabTitles[index])) current = tab;
    ImGui::PopStyleColor();
    if (tab == current)
      canvas.AddRectFilled({ImGui::GetItemRectMin().x, foot - px(1)},
                           {ImGui::GetItemRectMax().x, foot + 1}, kAccent);
  }
  ImGui::PopFont();
  ImGui::PopStyleColor();
  ImGui::Dummy(px(0, 2));
}

void draw_tab(Workspace& space, Session& session, Tab tab, const UploadTexture& upload) {
  const ImGuiWindowFlags scrolling =
      tab == Tab::kPicture ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0;
  ImGui::BeginChild(kTabTitles[static_cast<size_t>(tab)], {0, 0}, false,
                    scrolling | ImGuiWindowFlags_NavFlattened);
  switch (tab) {
    case Tab::kPicture:
      draw_picture(space.picture, session, upload);
      break;
    case Tab::kGraph:
      draw_graph(space.graph, session);
      break;
    case Tab::kCompare:
      draw_compare(space.compare, session);
      break;
    case Tab::kAdvice:
      draw_advice(space.advice, session);
      break;
    case Tab::kInspector:
      draw_inspector(space.inspector, session);
      break;
    case Tab::kGpu:
      draw_gpu_editor(space.gpu_editor, session);
      break;
    case Tab::kWhatIfs:
      draw_what_ifs(space.what_ifs, session);
      break;
  }
  ImGui::EndChild();
}

// Advice gives way to the inspector when one pass or draw is chosen.
void follow_focus(Workspace& space, const Session& session) {
  const bool moved =
      std::exchange(space.focus_serial, session.focus_serial()) != session.focus_serial();
  if (std::exchange(space.side_is_requested, false) || !moved) return;
  if (space.side == Tab::kAdvice && session.focus().pass && !session.focus().is_marked())
    space.side = Tab::kInspector;
}

}  // namespace

void show_by_name(Workspace& workspace, std::string_view name) {
  using Page = InspectorState::Page;
  constexpr std::array<std::string_view, kTabTitles.size()> kTabNames = {
      "picture", "graph", "compare", "advice", "inspector", "gpu", "what-ifs"};
  const auto show_page = [&](Page page) {
    workspace.show(Tab::kInspector);
    workspace.inspector.page = page;
  };
  std::map<std::string_view, std::function<void()>> actions = {
      {"shaders", [&] { show_page(Page::kShaders); }},
      {"state", [&] { show_page(Page::kState); }},
      {"tiles", [&] { workspace.picture.shows_grid = true; }}};
  for (size_t i = 0; i < kTabNames.size(); ++i) {
    const auto tab = static_cast<Tab>(i);
    actions[kTabNames[i]] = [&, tab] {
      workspace.show(tab);
      workspace.side_is_requested |= workspace.side == tab;
    };
  }
  for (size_t i = 0; i < overlay_kinds().size(); ++i)
    actions[overlay_kinds()[i].name] = [&, i] { workspace.picture.overlay_kind = i; };
  if (const auto action = actions.find(lower_case(name)); action != actions.end())
    return action->second();
  std::vector<std::string_view> names;
  names.reserve(actions.size());
  for (const auto& action : actions) names.push_back(action.first);
  throw InputError(fmt::format("cannot show '{}': choose from {}", name, fmt::join(names, ", ")));
}

void draw_workspace(Workspace& space, Session& session, Settings& settings,
                    const UploadTexture& upload, const ImRect& area) {
  follow_focus(space, session);
  const float gap = px(kPanelGap);
  const float width = area.GetWidth();
  const float top = area.Min.y + summary_height(*session.snapshot()) + gap;
  const float side_left = ImFloor(area.Max.x - settings.side_share * width);
  const float right = side_left - gap;
  draw_panel("summary", {area.Min, {area.Max.x, top - gap}},
             [&] { draw_summary(space.summary, session, settings.budget_fps); });

  ImRect middle(area.Min.x, top, right, area.Max.y);
  if (!space.middle_is_enlarged) {
    const float tree_right = ImFloor(
        std::min(area.Min.x + settings.tree_share * width, right - kLeastPanelShare * width));
    const float bottom = ImFloor(area.Max.y - settings.timeline_share * area.GetHeight());
    middle = {tree_right + gap, top, right, bottom};
    draw_panel("tree", {area.Min.x, top, tree_right, bottom},
               [&] { draw_tree(space.tree, session); });
    draw_panel("timeline", {{area.Min.x, bottom + gap}, {right, area.Max.y}},
               [&] { draw_timeline(space.timeline, session); });
    draw_splitter("tree edge", {tree_right, top, tree_right + gap, bottom}, ImGuiAxis_X, width,
                  settings.tree_share);
    draw_splitter("timeline edge", {area.Min.x, bottom, right, bottom + gap}, ImGuiAxis_Y,
                  -area.GetHeight(), settings.timeline_share);
  }
  draw_panel("middle", middle, [&] {
    draw_tab_titles(space.middle, Tab::kPicture, Tab::kCompare);
    draw_tab(space, session, space.middle, upload);
  });
  draw_panel("side", {{side_left, top}, area.Max}, [&] {
    draw_tab_titles(space.side, Tab::kAdvice, Tab::kWhatIfs);
    draw_tab(space, session, space.side, upload);
  });
  draw_splitter("side edge", {right, top, side_left, area.Max.y}, ImGuiAxis_X, -width,
                settings.side_share);
}

}  // namespace tilecast::gui
