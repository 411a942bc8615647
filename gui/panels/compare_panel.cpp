#include "gui/panels/compare_panel.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "gpu/presets.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/edits/work_items.h"
#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

constexpr ImGuiTableFlags kListFlags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                                       ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings;
constexpr size_t kMostOtherGpus = 5;

struct Total {
  std::string name;
  const Cost* cost = nullptr;
  std::string reason;
};

void fixed_column(const std::string& title, float width) {
  ImGui::TableSetupColumn(title.c_str(), ImGuiTableColumnFlags_WidthFixed,
                          std::max(px(width), width_of(title) + px(2)));
}

// Each against the first.
void draw_totals(const std::vector<Total>& totals) {
  double full_ms = 0;
  for (const Total& total : totals) full_ms = std::max(full_ms, total.cost->time_ms);
  if (!ImGui::BeginTable("totals", 5, ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings))
    return;
  fixed_column("Frame", 132);
  fixed_column("Time", 54);
  fixed_column("Change", 54);
  ImGui::TableSetupColumn("By unit", ImGuiTableColumnFlags_WidthStretch);
  fixed_column("DRAM", 54);
  ImGui::TableHeadersRow();
  for (const Total& total : totals) {
    const double first_ms = totals[0].cost->time_ms;
    ImGui::TableNextColumn();
    fitted(total.name, kText, Font::kBold);
    ImGui::TableNextColumn();
    right_aligned(format_ms(total.cost->time_ms));
    ImGui::TableNextColumn();
    if (&total != totals.data()) {
      right_aligned(report::format_growth(first_ms, total.cost->time_ms),
                    colour_of_change(total.cost->time_ms - first_ms));
      explain(total.reason);
    }
    ImGui::TableNextColumn();
    stacked_bar(total.cost->limiting, full_ms * total.cost->limiting.sum() / total.cost->time_ms);
    ImGui::TableNextColumn();
    right_aligned(format_bytes(total.cost->dram.total_bytes()), kFaint);
  }
  ImGui::EndTable();
  ImGui::Spacing();
}

void choose_other_gpus(std::vector<std::string>& chosen) {
  ImGui::SetNextItemWidth(px(130));
  if (!ImGui::BeginCombo("##others", report::count_of(chosen.size(), "other GPU").c_str(),
                         ImGuiComboFlags_HeightLarge))
    return;
  for (const std::string& name : preset_names()) {
    bool on = std::ranges::count(chosen, name) > 0;
    ImGui::BeginDisabled(!on && chosen.size() == kMostOtherGpus);
    if (ImGui::Checkbox(name.c_str(), &on) && std::erase(chosen, name) == 0) chosen.push_back(name);
    ImGui::EndDisabled();
  }
  ImGui::EndCombo();
}

void draw_gpu_comparison(const GpuComparison& comparison, Session& session) {
  std::vector<Total> totals;
  totals.reserve(comparison.gpus.size());
  for (const report::ComparedGpu& compared : comparison.gpus)
    totals.push_back({compared.gpu.name, &compared.estimate, compared.reason});
  draw_totals(totals);
  if (!ImGui::BeginTable("draws", 2 + totals.size(), kListFlags)) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  fixed_column("#", 42);
  ImGui::TableSetupColumn("Draws that differ most", ImGuiTableColumnFlags_WidthStretch);
  for (const Total& total : totals) fixed_column(total.name, 60);
  ImGui::TableHeadersRow();
  for_visible_rows(comparison.draws.size(), [&](size_t row) {
    const report::DrawRef ref = comparison.draws[row];
    if (selectable_row(row, session.focus().draw() == ref)) session.select_draw(ref);
    text(report::number_of(ref), kFaint);
    ImGui::TableNextColumn();
    fitted(report::work_item(*session.snapshot()->workload, ref).name);
    const double own_ms = report::cost_of(comparison.gpus[0].estimate, ref).time_ms;
    for (const report::ComparedGpu& compared : comparison.gpus) {
      const Cost& cost = report::cost_of(compared.estimate, ref);
      ImGui::TableNextColumn();
      right_aligned(format_ms(cost.time_ms), colour_of_change(cost.time_ms - own_ms));
      if (!ImGui::IsItemHovered()) continue;
      const Tooltip tooltip;
      text(fmt::format("{} on {}", report::format_growth(own_ms, cost.time_ms), compared.gpu.name),
           kText, Font::kBold);
      describe_cost(cost);
    }
  });
  ImGui::EndTable();
}

template <class Ref>
void draw_change(const report::Change<Ref>& change, std::string_view number, Font face) {
  text(number, kFaint);
  ImGui::TableNextColumn();
  fitted(change.name, kText, face);
  for (const auto& [ref, time_ms] :
       {std::pair(change.before, change.before_ms), std::pair(change.after, change.after_ms)}) {
    ImGui::TableNextColumn();
    right_aligned(ref ? format_ms(time_ms) : "absent", ref ? kText : kFaint);
  }
  ImGui::TableNextColumn();
  right_aligned(report::format_change_ms(change.change_ms()), colour_of_change(change.change_ms()));
  ImGui::TableNextColumn();
  fitted(fmt::format("{}", fmt::join(change.causes, "; ")), kFaint);
}

void draw_changes(const report::FrameDiff& diff, Session& session) {
  if (diff.passes.empty() && diff.draws.empty()) return placeholder("No pass or draw differs.");
  if (!ImGui::BeginTable("changes", 6, kListFlags)) return;
  ImGui::TableSetupScrollFreeze(0, 1);
  fixed_column("#", 38);
  ImGui::TableSetupColumn("Pass or draw", ImGuiTableColumnFlags_WidthStretch, 1);
  fixed_column("Before", 52);
  fixed_column("After", 52);
  fixed_column("Change", 60);
  ImGui::TableSetupColumn("Why", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableHeadersRow();
  const Focus& focus = session.focus();
  for_visible_rows(diff.passes.size() + diff.draws.size(), [&](size_t row) {
    if (row < diff.passes.size()) {
      const auto& pass = diff.passes[row].after;
      if (selectable_row(row, pass && focus.pass == pass && !focus.item) && pass)
        session.select_pass(*pass);
      return draw_change(diff.passes[row], pass ? std::to_string(*pass) : "", Font::kBold);
    }
    const auto& change = diff.draws[row - diff.passes.size()];
    if (selectable_row(row, change.after && focus.draw() == change.after) && change.after)
      session.select_draw(*change.after);
    draw_change(change, change.after ? report::number_of(*change.after) : "", Font::kBody);
  });
  ImGui::EndTable();
}

std::string short_name(const Revision& revision) {
  return std::filesystem::path(revision.document->input).filename();
}

}  // namespace

void draw_compare(CompareState& state, Session& session) {
  const SharedSnapshot now = session.snapshot();
  if (ImGui::RadioButton("GPUs", !state.compares_captures)) state.compares_captures = false;
  ImGui::SameLine();
  if (ImGui::RadioButton("Two captures", state.compares_captures)) state.compares_captures = true;
  ImGui::SameLine(0, px(20));
  if (!state.compares_captures) {
    choose_other_gpus(state.other_gpus);
    const GpuComparison* comparison =
        state.gpus.get(session.jobs(), {now->workload_serial, state.other_gpus}, now->serial,
                       [now, names = state.other_gpus] { return compare_with_gpus(*now, names); });
    return comparison != nullptr ? draw_gpu_comparison(*comparison, session)
                                 : placeholder(state.gpus.excuse());
  }
  if (ImGui::Button("Choose the earlier one…")) state.wants_capture = true;
  const std::shared_ptr<const Revision> other = session.compared();
  if (!other) return placeholder("Choose a capture to hold this frame against.");
  const CaptureComparison* comparison =
      state.captures.get(session.jobs(), {now->workload_serial, other}, now->serial,
                         [now, other] { return compare_with_capture(*now, *other); });
  if (comparison == nullptr) return placeholder(state.captures.excuse());
  draw_totals({{"Before: " + short_name(*other), &comparison->before},
               {"After: " + short_name(*now), &now->estimate}});
  draw_changes(comparison->diff, session);
}

}  // namespace tilecast::gui
