#include "gui/panels/tree_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "gui/widgets/text_field.h"

namespace tilecast::gui {
namespace {

constexpr float kIndent = 12;
constexpr float kArrowWidth = 15;
constexpr size_t kFewRows = 5;
constexpr float kRoomForAllColumns = 520;

void draw_query(TreeState& state) {
  using report::GroupBy;
  const auto title = [](GroupBy by) { return fmt::format("By {}", report::name_of(by)); };
  ImGui::SetNextItemWidth(px(104));
  if (ImGui::BeginCombo("##group", title(state.query.group_by).c_str())) {
    for (const GroupBy by :
         {GroupBy::kPass, GroupBy::kLabel, GroupBy::kShader, GroupBy::kTexture}) {
      if (ImGui::Selectable(title(by).c_str(), by == state.query.group_by))
        state.query.group_by = by;
    }
    ImGui::EndCombo();
  }
  explain(
      "A draw counts in full for each of its labels, shaders or textures, so those groups "
      "overlap.");
  ImGui::SameLine();
  if (std::exchange(state.wants_filter, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##filter", "Filter by name, shader or unit", &state.query.filter);
}

void draw_header(TreeQuery& query, bool is_wide) {
  const auto column = [](const char* title, SortKey key, float width,
                         ImGuiTableColumnFlags flags = 0) {
    ImGui::TableSetupColumn(
        title,
        flags | (width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch),
        px(width), static_cast<ImGuiID>(key));
  };
  constexpr ImGuiTableColumnFlags kLargestFirst = ImGuiTableColumnFlags_PreferSortDescending;
  ImGui::TableSetupScrollFreeze(0, 1);
  column("#", SortKey::kOrder, 42);
  column("Name", SortKey::kName, 0);
  column("Time", SortKey::kTime, 52, kLargestFirst | ImGuiTableColumnFlags_DefaultSort);
  column("By unit", SortKey::kBottleneck, is_wide ? 96 : 60);
  column("Limited by", SortKey::kBottleneck, 92, is_wide ? 0 : ImGuiTableColumnFlags_Disabled);
  column("DRAM", SortKey::kTraffic, 54, kLargestFirst);
  ImGui::TableHeadersRow();
  const ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs();
  if (order == nullptr || order->SpecsCount == 0) return;
  query.sort_key = static_cast<SortKey>(order->Specs[0].ColumnUserID);
  query.descending = order->Specs[0].SortDirection == ImGuiSortDirection_Descending;
}

void set_open(TreeState& state, const TreeNode& node, bool open) {
  if (open) {
    state.open.insert(node.key);
  } else {
    state.open.erase(node.key);
  }
  state.rows_are_stale = true;
}

void choose_node(TreeState& state, Session& session, const WorkTree& tree, uint32_t index) {
  const TreeNode& node = tree.node(index);
  if (node.kind == NodeKind::kItem) session.select_draw(node.ref);
  if (node.kind == NodeKind::kPass) session.select_pass(node.ref.pass);
  if (node.kind == NodeKind::kGroup) session.mark(report::select_draws(tree.items_under(index)));
  state.marked_key = node.kind == NodeKind::kGroup ? node.key : "";
  state.focus_serial = session.focus_serial();
}

// Returns whether the pointer is on the arrow.
bool draw_name(const TreeNode& node, const TreeRow& row) {
  const ImVec2 arrow = ImGui::GetCursorScreenPos() + px(kIndent * row.depth, 0);
  if (!node.children.empty()) {
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), arrow + px(-2, 2), kFaint,
                       row.open ? ImGuiDir_Down : ImGuiDir_Right, 0.7F);
  }
  ImGui::SetCursorScreenPos(arrow + px(kArrowWidth, 0));
  fitted(node.name, kText, node.kind == NodeKind::kItem ? Font::kBody : Font::kBold);
  return ImGui::IsMouseHoveringRect(arrow - px(kIndent, 2),
                                    arrow + px(kArrowWidth, kArrowWidth + 2), false);
}

void draw_tree_row(TreeState& state, Session& session, const WorkTree& tree, const TreeRow& row,
                   double full_ms) {
  const TreeNode& node = tree.node(row.node);
  const Focus& focus = session.focus();
  const bool is_item = node.kind == NodeKind::kItem;
  const bool chosen =
      selectable_row(row.node, node.kind == NodeKind::kGroup ? node.key == state.marked_key
                                                             : is_selected(node, focus));
  const bool double_clicked =
      ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  for (const ImGuiKey key : {ImGuiKey_LeftArrow, ImGuiKey_RightArrow}) {
    if (!ImGui::IsItemFocused() || !ImGui::IsKeyPressedMap(key)) continue;
    ImGui::NavMoveRequestCancel();
    set_open(state, node, key == ImGuiKey_RightArrow);
  }
  if (is_item ? focus.marked.has_draw(node.ref)
              : node.kind == NodeKind::kPass && focus.marked.has_pass(node.ref.pass)) {
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, kMarkedGround);
  }
  if (node.kind != NodeKind::kGroup)
    fitted(is_item ? report::number_of(node.ref) : std::to_string(node.ref.pass), kFaint);
  ImGui::TableNextColumn();
  const bool on_arrow = draw_name(node, row) && !is_item;
  ImGui::TableNextColumn();
  right_aligned(format_ms(node.cost->time_ms));
  ImGui::TableNextColumn();
  stacked_bar(node.cost->limiting, row.depth > 0 ? tree.largest_nested_ms() : full_ms);
  if (ImGui::TableNextColumn()) unit_label(node.cost->bottleneck);
  ImGui::TableNextColumn();
  right_aligned(format_bytes(node.cost->dram.total_bytes()), kFaint);

  const bool arrow_clicked = chosen && on_arrow && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
  if (arrow_clicked || (double_clicked && !on_arrow)) set_open(state, node, !row.open);
  if (chosen && !arrow_clicked) choose_node(state, session, tree, row.node);
}

// Opens the way to what another panel has selected, and returns its node.
std::optional<uint32_t> reveal_focus(TreeState& state, const Session& session,
                                     const WorkTree& tree) {
  if (std::exchange(state.focus_serial, session.focus_serial()) == session.focus_serial())
    return std::nullopt;
  state.marked_key.clear();
  const std::vector<uint32_t> path = tree.path_to(session.focus());
  if (path.empty()) return std::nullopt;
  for (size_t i = 0; i + 1 < path.size(); ++i) set_open(state, tree.node(path[i]), true);
  return path.back();
}

void scroll_to_row(size_t row) {
  const float height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  const float top = row * height;
  const float shown = ImGui::GetWindowHeight() - 2 * height;
  if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + shown)
    ImGui::SetScrollY(top - shown / 2);
}

}  // namespace

void draw_tree(TreeState& state, Session& session) {
  const SharedSnapshot now = session.snapshot();
  if (std::exchange(state.frame_serial, now->frame_serial) != now->frame_serial) {
    state.open.clear();
    // The costliest pass starts open, unless its draws would push many others out of view.
    for (const uint32_t pass : report::costliest_passes(now->estimate, 1)) {
      if (std::min<size_t>(now->estimate.passes.size(), now->estimate.passes[pass].draws.size()) <=
          kFewRows)
        state.open.insert(std::to_string(pass));
    }
  }
  draw_query(state);
  const bool is_wide = ImGui::GetContentRegionAvail().x > px(kRoomForAllColumns);
  if (!ImGui::BeginTable(is_wide ? "wide work" : "work", 6,
                         ImGuiTableFlags_ScrollY | ImGuiTableFlags_Sortable |
                             ImGuiTableFlags_Resizable | ImGuiTableFlags_RowBg |
                             ImGuiTableFlags_NoBordersInBody | ImGuiTableFlags_PadOuterX)) {
    return;
  }
  draw_header(state.query, is_wide);
  const WorkTree& tree = state.tree.get({now->serial, state.query}, [&] {
    state.rows_are_stale = true;
    return WorkTree(now->priced(), state.query);
  });
  const std::optional<uint32_t> revealed = reveal_focus(state, session, tree);
  if (std::exchange(state.rows_are_stale, false)) state.rows = tree.rows(state.open);
  if (revealed)
    scroll_to_row(std::ranges::find(state.rows, *revealed, &TreeRow::node) - state.rows.begin());
  const double full_ms = tree.largest_ms();
  for_visible_rows(state.rows.size(), [&](size_t row) {
    draw_tree_row(state, session, tree, state.rows[row], full_ms);
  });
  if (state.rows.empty()) {
    ImGui::TableNextRow();
    ImGui::TableSetColumnIndex(1);
    fitted("Nothing matches", kFaint);
  }
  ImGui::EndTable();
}

}  // namespace tilecast::gui
