#include "gui/panels/what_if_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "base/error.h"
#include "gui/widgets/slider.h"
#include "gui/widgets/text.h"
#include "gui/widgets/text_field.h"

namespace tilecast::gui {
namespace {

using report::Edit;

constexpr float kActiveListHeight = 100;

// The first is the default. Any other value can be typed.
std::vector<const char*> usual_values(Edit edit) {
  switch (edit) {
    case Edit::kMsaa:
      return {"4", "1", "2", "8"};
    case Edit::kResolution:
      return {"0.75"};
    case Edit::kWorkgroup:
      return {"64", "16", "32", "128", "256"};
    case Edit::kMipmaps:
      return {"on", "off"};
    case Edit::kTextureFilter:
      return {"bilinear", "nearest", "trilinear"};
    case Edit::kTextureFormat:
      return {"astc6x6", "astc4x4", "astc8x8", "etc2", "rgb565", "rgba8", "r11g11b10"};
    case Edit::kSimplify:
      return {"16", "4", "8", "32", "64"};
    default:
      return {};
  }
}

// Returns whether it changed.
bool edit_what_if_value(Edit edit, std::string& value) {
  ImGui::SetNextItemWidth(-1);
  if (edit == Edit::kResolution) {
    double scale = std::strtod(value.c_str(), nullptr);
    if (!slider("##value", scale, {0.25, 2}, "%.2f×")) return false;
    value = fmt::format("{:.2f}", scale);
    return true;
  }
  const std::string before = value;
  if (!ImGui::BeginCombo("##value", value.c_str())) return false;
  for (const char* choice : usual_values(edit)) {
    if (ImGui::Selectable(choice, value == choice)) value = choice;
  }
  ImGui::EndCombo();
  return value != before;
}

void draw_edit(WhatIfState& state, Session& session, const report::EditInfo& info,
               const std::string& target) {
  const report::WhatIf* active = session.find_what_if(info.edit, target);
  const std::vector<const char*> usual = usual_values(info.edit);
  std::string& value =
      state.values.try_emplace(info.edit, usual.empty() ? "" : usual[0]).first->second;
  if (active != nullptr && !active->value.empty()) value = active->value;
  bool on = active != nullptr;
  ImGui::PushID(static_cast<int>(info.edit));
  ImGui::BeginDisabled(info.edit == Edit::kDrop && target.empty());
  bool changed = ImGui::Checkbox(std::string(info.name).c_str(), &on);
  explain(
      fmt::format("{}: {}.{}", info.name, info.summary,
                  info.analyses_again
                      ? " The frame is analysed again, and later passes keep their captured inputs."
                      : ""));
  ImGui::SameLine(std::max(px(146), ImGui::GetItemRectSize().x + px(8)));
  if (usual.empty()) {
    wrapped(info.summary, kFaint, Font::kSmall);
  } else if (edit_what_if_value(info.edit, value)) {
    changed = on = true;
  }
  ImGui::EndDisabled();
  ImGui::PopID();
  if (changed && on) session.add_what_if({info.edit, value, target});
  if (changed && !on) session.remove_what_if(info.edit, target);
}

// Returns the target that the switches act on.
std::string choose_scope(WhatIfState& state, const Session& session) {
  const Snapshot& now = *session.snapshot();
  const Focus& focus = session.focus();
  const std::string target =
      target_of(carry({focus.pass, focus.item}, *now.workload, now.original()));
  const bool on_selection = state.on_selection && !target.empty();
  if (ImGui::RadioButton("Whole frame", !on_selection)) state.on_selection = false;
  ImGui::SameLine();
  ImGui::BeginDisabled(target.empty());
  const std::string title =
      target.empty() ? "Selection" : (focus.item ? "Draw " : "Pass ") + target;
  if (ImGui::RadioButton((title + "###selection").c_str(), on_selection)) state.on_selection = true;
  ImGui::EndDisabled();
  return on_selection ? target : "";
}

void list_active(Session& session) {
  if (session.what_ifs().empty()) return;
  section("In effect", "Written as for --what-if on the command line.");
  // A copy, because a button removes from the list.
  for (const report::WhatIf& what_if : std::vector(session.what_ifs())) {
    const std::string written = report::to_string(what_if);
    ImGui::PushID(written.c_str());
    if (ImGui::SmallButton("Remove")) session.remove_what_if(what_if.edit, what_if.target);
    ImGui::PopID();
    ImGui::SameLine();
    fitted(written, kAccent);
  }
}

void take_typed(WhatIfState& state, Session& session) {
  ImGui::SetNextItemWidth(-1);
  const bool entered = ImGui::InputTextWithHint("##typed", "Type one: EDIT[=VALUE][@TARGET]",
                                                &state.typed, ImGuiInputTextFlags_EnterReturnsTrue);
  explain("Such as texture-format=astc8x8@rock, or shader=cheap.frag@3.17");
  if (!entered) return;
  try {
    session.add_what_if(report::parse_what_if(state.typed));
    state.typed.clear();
  } catch (const InputError& error) {
    session.set_error(error.what());
  }
}

}  // namespace

void draw_what_ifs(WhatIfState& state, Session& session) {
  const std::string target = choose_scope(state, session);
  take_typed(state, session);
  ImGui::Separator();
  ImGui::BeginChild("edits", {0, session.what_ifs().empty() ? 0 : -px(kActiveListHeight)}, false,
                    ImGuiWindowFlags_NavFlattened);
  for (const report::EditInfo& info : report::all_edits()) {
    if (info.edit != Edit::kShader) draw_edit(state, session, info, target);
  }
  ImGui::EndChild();
  list_active(session);
}

}  // namespace tilecast::gui
