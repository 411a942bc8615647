#include "gui/panels/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/study/desktop_path.h"
#include "report/study/headroom.h"
#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

constexpr float kCardsHeight = 88;
constexpr float kStripHeight = 44;
constexpr std::array kBudgetsFps = {30.0F, 40.0F, 60.0F, 72.0F, 90.0F, 120.0F, 144.0F};

void card_title(std::string_view title, std::string_view help) {
  ImGui::TableNextColumn();
  text(title, kFaint, Font::kSmall);
  explain(help);
}

// Small words that sit on the baseline of the large figure before them.
void beside_figure(std::string_view words, ImU32 colour) {
  ImGui::SameLine();
  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(9));
  fitted(words, colour);
  ImGui::EndGroup();
}

double error_share(const Gpu& gpu) {
  return gpu.measured_on.empty() ? 0 : gpu.measured_error_percent / 100;
}

void time_card(const Snapshot& now, const Cost* unchanged, bool is_lower_bound) {
  const double time_ms = now.estimate.time_ms;
  card_title(is_lower_bound ? "FRAME TIME, AT LEAST" : "FRAME TIME",
             "The interval between frames when this one repeats. It is modelled, not measured.");
  text(format_ms(time_ms), kText, Font::kLarge);
  if (time_ms > 0) beside_figure(format_count(1000 / time_ms) + " fps", kFaint);
  if (unchanged != nullptr) {
    fitted(fmt::format("{} ({}) from {}", report::format_change_ms(time_ms - unchanged->time_ms),
                       report::format_growth(unchanged->time_ms, time_ms),
                       format_ms(unchanged->time_ms)),
           colour_of_change(time_ms - unchanged->time_ms));
    explain("Against the frame as captured, on the GPU before your edits.");
  } else if (const double error = error_share(now.gpu); error > 0) {
    fitted(fmt::format("likely {} to {}", format_ms(time_ms * std::max(0.0, 1 - error)),
                       format_ms(time_ms * (1 + error))),
           kFaint);
    explain(describe_error(now.gpu));
  } else {
    fitted("one frame alone: " + format_ms(now.estimate.latency_ms), kFaint);
    explain("From start to end on an idle GPU, with no other frame to overlap.");
  }
}

void budget_gauge(double time_ms, double budget_ms, double error) {
  constexpr double kMargin = 1.06;
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()});
  const ImRect space(ImGui::GetItemRectMin() + px(0, 3), ImGui::GetItemRectMax() - px(0, 2));
  const double full_ms = kMargin * std::max(budget_ms, time_ms * (1 + error));
  const auto x_of = [&](double ms) {
    return ImLerp(space.Min.x, space.Max.x, std::max(0.0, ms) / full_ms);
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(space.Min, space.Max, kLine, px(2));
  canvas.AddRectFilled(space.Min, {x_of(time_ms), space.Max.y}, time_ms > budget_ms ? kBad : kGood,
                       px(2));
  canvas.AddRectFilled({x_of(time_ms * (1 - error)), space.Min.y + px(3)},
                       {x_of(time_ms * (1 + error)), space.Max.y - px(3)}, rgb(0xFFFFFF, 190));
  canvas.AddLine({x_of(budget_ms), space.Min.y - px(3)}, {x_of(budget_ms), space.Max.y + px(3)},
                 kText, px(2));
  explain(
      "The upright line is the budget. The pale band is the model's mean error, where that has "
      "been measured.");
}

void budget_card(const Snapshot& now, float& fps, bool is_lower_bound) {
  card_title("BUDGET", "The frame time against the rate that you aim for.");
  const double budget_ms = report::budget_ms(fps);
  const double share = now.estimate.time_ms / budget_ms;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(3));
  ImGui::SetNextItemWidth(px(84));
  if (ImGui::BeginCombo("##budget", fmt::format("{:g} fps", fps).c_str())) {
    for (const float choice : kBudgetsFps) {
      if (ImGui::Selectable(fmt::format("{:g} fps", choice).c_str(), choice == fps)) fps = choice;
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  fitted(fmt::format("{}: {} of {}",
                     share > 1        ? "Over"
                     : is_lower_bound ? "May fit"
                                      : "Fits",
                     report::format_percent(share), format_ms(budget_ms)),
         share > 1 ? kBad : kGood, Font::kBold);
  budget_gauge(now.estimate.time_ms, budget_ms, error_share(now.gpu));
}

void bottleneck_card(const Estimate& estimate) {
  card_title("LIMITED BY", "The unit that sets the largest part of the frame's time.");
  const double sum_ms = estimate.limiting.sum();
  if (sum_ms <= 0) return text("no work", kFaint, Font::kLarge);
  text(unit_name(estimate.bottleneck), colour_of(estimate.bottleneck), Font::kLarge);
  beside_figure(
      report::format_percent(estimate.limiting[estimate.bottleneck] / sum_ms) + " of the time",
      kFaint);
  stacked_bar(estimate.limiting, sum_ms);
}

void traffic_card(const Traffic& dram, double fps) {
  card_title(
      "DRAM TRAFFIC",
      "Bytes that one frame moves to and from main memory, which cost power as well as time.");
  text(format_bytes(dram.total_bytes()), kText, Font::kLarge);
  beside_figure(fmt::format("{:.2f} GB/s", report::gb_per_s_at(dram, fps)), kFaint);
  explain("At the budget's frame rate.");
  fitted(fmt::format("{} read, {} written", format_bytes(dram.read_bytes),
                     format_bytes(dram.write_bytes)),
         kFaint);
}

void model_card(const Gpu& gpu, const SummaryState::Caveats& caveats) {
  card_title("MODEL", "How far to trust these figures.");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(8, 1));
  if (caveats.unmodelled.empty()) {
    fitted("All work is modelled");
  } else {
    fitted("Not modelled: " + report::count_of(caveats.unmodelled.size(), "item"), kBad);
    explain(fmt::format("{}", fmt::join(caveats.unmodelled, "\n")));
  }
  fitted(error_share(gpu) > 0 ? report::format_percent(error_share(gpu)) + " mean error on devices"
                              : "Error not measured for this GPU",
         kFaint);
  explain(describe_error(gpu));
  if (!caveats.desktop_signs.empty()) {
    fitted("Captured on a desktop path", kFaint);
    explain(fmt::format("{}.\nCapture with --as {} for what the engine would draw there.",
                        fmt::join(caveats.desktop_signs, "; "), gpu.name));
  }
  ImGui::PopStyleVar();
}

void frame_strip(const std::vector<double>& times_ms, Session& session, double budget_ms) {
  const Snapshot& now = *session.snapshot();
  const auto& frames = now.document->frames;
  const double worst_ms = std::ranges::max(times_ms);
  ImGui::BeginGroup();
  text(fmt::format("FRAMES {} TO {}", frames.front()->frame_number, frames.back()->frame_number),
       kFaint, Font::kSmall);
  explain("Each frame as captured, on this GPU. Click one to show it, or press [ and ].");
  text("worst " + format_ms(worst_ms));
  ImGui::EndGroup();
  ImGui::SameLine(px(140));
  const bool clicked =
      ImGui::InvisibleButton("frames", ImMax(ImGui::GetContentRegionAvail(), {1, 1}));
  const ImRect space(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const float pitch = std::min(px(28), space.GetWidth() / times_ms.size());
  const auto y_of = [&](double ms) {
    return ImLerp(space.Max.y, space.Min.y, worst_ms > 0 ? ms / worst_ms : 0);
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (size_t i = 0; i < times_ms.size(); ++i) {
    const float left = space.Min.x + i * pitch;
    canvas.AddRectFilled({left, y_of(times_ms[i])},
                         {left + std::max(1.0F, pitch - px(2)), space.Max.y},
                         i == now.frame_index      ? kAccent
                         : times_ms[i] > budget_ms ? rgb(0x9A5A45)
                                                   : rgb(0x4A5262));
  }
  if (budget_ms < worst_ms)
    canvas.AddLine({space.Min.x, y_of(budget_ms)},
                   {space.Min.x + pitch * times_ms.size(), y_of(budget_ms)}, kText);
  const size_t pointed = std::max(0.0F, ImGui::GetMousePos().x - space.Min.x) / pitch;
  if (pointed >= times_ms.size()) return;
  explain(fmt::format("Frame {}: {}", frames[pointed]->frame_number, format_ms(times_ms[pointed])));
  if (clicked) session.show_frame(pointed);
}

}  // namespace

float summary_height(const Snapshot& snapshot) {
  return px(kCardsHeight + (snapshot.document->frames.size() > 1 ? kStripHeight : 0));
}

void draw_summary(SummaryState& state, Session& session, float& budget_fps) {
  const SharedSnapshot now = session.snapshot();
  const auto& caveats = state.caveats.get(now->serial, [&] {
    return SummaryState::Caveats{list_unmodelled(*now->workload),
                                 report::desktop_path_signs(*now->workload, now->gpu)};
  });
  const Cost* unchanged = nullptr;
  if (!now->what_ifs.empty() || session.gpu_is_edited()) {
    unchanged = &state.unchanged.get({now->frame_serial, now->gpu.name}, [&] {
      return Cost(price(now->original(), session.unedited_gpu(), *now->cache));
    });
  }
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(12, 2));
  constexpr std::array kCardWeights = {0.98F, 1.1F, 1.08F, 0.98F, 0.9F};
  if (ImGui::BeginTable("cards", kCardWeights.size(),
                        ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_NoSavedSettings)) {
    for (const float weight : kCardWeights)
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weight);
    time_card(*now, unchanged, !caveats.unmodelled.empty());
    budget_card(*now, budget_fps, !caveats.unmodelled.empty());
    bottleneck_card(now->estimate);
    traffic_card(now->estimate.dram, budget_fps);
    model_card(now->gpu, caveats);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  if (now->document->frames.size() == 1) return;
  const auto* times_ms =
      state.frame_times_ms.get(session.jobs(), now->document, now->serial,
                               [now] { return frame_times_ms(*now->document, now->gpu); });
  if (times_ms != nullptr) frame_strip(*times_ms, session, report::budget_ms(budget_fps));
}

}  // namespace tilecast::gui
