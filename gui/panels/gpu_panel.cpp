#include "gui/panels/gpu_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "base/text.h"
#include "gui/widgets/slider.h"
#include "gui/widgets/text.h"
#include "gui/widgets/text_field.h"

namespace tilecast::gui {
namespace {

// A slider reaches this many times above and below the GPU's own value. Typing goes further.
constexpr double kSliderReach = 8;

std::string_view group_of(const KeyInfo& key) {
  const size_t dot = key.name.find('.');
  return dot == std::string_view::npos ? "" : key.name.substr(0, dot);
}

std::optional<double> edit_choice(const KeyInfo& key, double value) {
  std::optional<double> chosen;
  if (!ImGui::BeginCombo("##value", std::string(key.choices[value]).c_str())) return chosen;
  for (size_t i = 0; i < key.choices.size(); ++i) {
    if (ImGui::Selectable(std::string(key.choices[i]).c_str(), i == value)) chosen = i;
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<double> edit_number(const KeyInfo& key, double value, double own) {
  const bool is_wide = key.max > kSliderReach && own > 0;
  const double least = is_wide ? std::max(key.min, own / kSliderReach) : key.min;
  const double most = is_wide ? std::min(key.max, own * kSliderReach) : key.max;
  // Dear ImGui rounds to the format, so the slider lands on figures that people would write.
  const bool is_whole = key.type == KeyType::kInteger;
  const std::string format = fmt::format("{} {}", is_whole || own >= 100 ? "%.0f" : "%.3g",
                                         key.unit == "share" ? "" : key.unit);
  if (!slider("##value", value, {least, most, is_wide}, format.c_str())) return std::nullopt;
  return std::clamp(is_whole ? std::round(value) : value, key.min, key.max);
}

std::optional<double> edit_value(const KeyInfo& key, double value, double own) {
  ImGui::SetNextItemWidth(-1);
  if (key.type == KeyType::kChoice) return edit_choice(key, value);
  if (key.type != KeyType::kSwitch) return edit_number(key, value, own);
  bool on = value != 0;
  return ImGui::Checkbox("##value", &on) ? std::optional<double>(on) : std::nullopt;
}

void explain_key(const Session& session, KeyId id) {
  if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
  const Origin& origin = session.unedited_gpu().origins[id];
  const Tooltip tooltip;
  text(gpu_keys()[id].name, kText, Font::kBold);
  text(gpu_keys()[id].help);
  text(fmt::format("{} on {}: {}{}{}", format_value(id, get_value(session.unedited_gpu(), id)),
                   session.gpu().name, evidence_name(origin.evidence),
                   origin.note.empty() ? "" : ", ", origin.note),
       kFaint);
  text("Ctrl+click a slider to type. Right-click to restore.", kFaint);
}

void draw_keys(Session& session, const std::vector<KeyId>& keys) {
  if (!ImGui::BeginTable("keys", 2,
                         ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_NoSavedSettings))
    return;
  ImGui::TableSetupColumn("", 0, 1.15F);
  ImGui::TableSetupColumn("", 0, 1);
  for (const KeyId id : keys) {
    const KeyInfo& key = gpu_keys()[id];
    const double value = get_value(session.gpu(), id);
    const double own = get_value(session.unedited_gpu(), id);
    ImGui::PushID(id);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    const std::string_view name = key.name.substr(key.name.find('.') + 1);
    paint_text(ImGui::GetCursorScreenPos() + px(0, 4), ImGui::GetContentRegionAvail().x, name,
               value == own ? kText : kAccent, value == own ? Font::kBody : Font::kBold);
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
    explain_key(session, id);
    ImGui::TableNextColumn();
    if (const auto edited = edit_value(key, value, own)) session.set_gpu_value(id, *edited);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) session.set_gpu_value(id, own);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

struct KeyGroup {
  std::string name;
  std::vector<KeyId> keys;
};

std::vector<KeyGroup> keys_to_show(const Gpu& gpu, const std::string& filter) {
  std::vector<KeyGroup> groups;
  for (KeyId id = 0; id < gpu_keys().size(); ++id) {
    const KeyInfo& key = gpu_keys()[id];
    if (!key_is_used(gpu, id)) continue;
    if (!filter.empty() &&
        lower_case(fmt::format("{} {}", key.name, key.help)).find(filter) == std::string::npos)
      continue;
    auto group = std::ranges::find(groups, group_of(key), &KeyGroup::name);
    if (group == groups.end()) group = groups.insert(group, {std::string(group_of(key))});
    group->keys.push_back(id);
  }
  return groups;
}

}  // namespace

void draw_gpu_editor(GpuEditorState& state, Session& session) {
  wrapped(session.gpu().description, kFaint);
  ImGui::SetNextItemWidth(-px(174));
  ImGui::InputTextWithHint("##filter", "Find a value", &state.filter);
  ImGui::SameLine();
  ImGui::BeginDisabled(!session.gpu_is_edited());
  if (ImGui::Button("Reset")) session.reset_gpu();
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ImGui::Button("Save as TOML…")) state.wants_save = true;
  ImGui::Spacing();
  ImGui::PushStyleColor(ImGuiCol_Header, kRaised);
  for (const KeyGroup& group : keys_to_show(session.gpu(), lower_case(trimmed(state.filter)))) {
    if (!group.name.empty() && !state.filter.empty()) ImGui::SetNextItemOpen(true);
    const ImGuiTreeNodeFlags flags = group.name == "memory" ? ImGuiTreeNodeFlags_DefaultOpen : 0;
    if (!group.name.empty() && !ImGui::CollapsingHeader(group.name.c_str(), flags)) continue;
    ImGui::PushID(group.keys[0]);
    draw_keys(session, group.keys);
    ImGui::PopID();
  }
  ImGui::PopStyleColor();
}

}  // namespace tilecast::gui
