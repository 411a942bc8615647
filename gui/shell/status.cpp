#include "gui/shell/status.h"

#include <fmt/core.h>

#include "gpu/presets.h"
#include "gui/widgets/bars.h"
#include "gui/widgets/text.h"
#include "report/text/parts.h"

namespace tilecast::gui {
namespace {

constexpr float kGpuChoiceWidth = 190;

void list_gpus(Session& session, std::string_view title, const std::vector<std::string>& names) {
  text(title, kFaint, Font::kSmall);
  for (const std::string& name : names) {
    if (ImGui::Selectable(name.c_str(), name == session.gpu().name)) session.choose_gpu(name);
  }
}

void draw_gpu_choice(Session& session) {
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  ImGui::SetNextItemWidth(px(kGpuChoiceWidth));
  ImGui::SetNextWindowSizeConstraints({0, 0}, ImGui::GetIO().DisplaySize - px(0, 60));
  if (ImGui::BeginCombo("##gpu", "")) {
    list_gpus(session, "GPUS", preset_names());
    ImGui::Separator();
    list_gpus(session, "CHIPS", soc_names());
    ImGui::EndCombo();
  }
  explain(session.gpu().description);
  paint_text(corner, px(kGpuChoiceWidth - 34),
             session.gpu().name + (session.gpu_is_edited() ? ", edited" : ""), kText, Font::kBold);
}

void draw_loading(Session& session) {
  const Progress& progress = *session.loading();
  ImGui::ProgressBar(progress.share, {px(200), ImGui::GetTextLineHeight()}, "");
  ImGui::SameLine();
  const bool cancelled = ImGui::SmallButton("Cancel");
  ImGui::SameLine();
  fitted(fmt::format("{} {}…", progress.share > 0 ? "Analysing" : "Opening", progress.input));
  if (cancelled) session.cancel_loading();
}

}  // namespace

void draw_title_and_gpu(Session& session) {
  const std::string summary = report::gpu_summary(session.gpu());
  const float gpu_width = width_of(summary) + px(kGpuChoiceWidth + 22);
  if (const SharedSnapshot& now = session.snapshot()) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(16));
    fitted(report::frame_title(now->document->input, *now->workload), kText, Font::kBold,
           gpu_width);
    explain(now->document->input);
  }
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - gpu_width);
  text(summary, kFaint);
  draw_gpu_choice(session);
}

void draw_status(Session& session) {
  if (session.loading() != nullptr) return draw_loading(session);
  const SharedSnapshot now = session.snapshot();
  if (!now) return;
  if (!session.what_ifs().empty()) {
    text(report::count_of(session.what_ifs().size(), "what-if") + " in effect", kAccent,
         Font::kBold);
    ImGui::SameLine();
    if (ImGui::SmallButton("Undo all")) session.clear_what_ifs();
    ImGui::SameLine(0, px(24));
  }
  text("Units:", kFaint);
  UnitTimes used = now->estimate.limiting;
  used += now->estimate.busy;
  for (const Unit unit : report::units_by_time(used)) {
    ImGui::SameLine(0, px(12));
    if (ImGui::GetContentRegionAvail().x < legend_entry_width(unit_name(unit))) break;
    unit_label(unit);
  }
}

void draw_error_banner(Session& session) {
  if (session.error().empty()) return;
  const float wrap_width = ImGui::GetContentRegionAvail().x - px(110);
  const float height = ImGui::CalcTextSize(session.error().c_str(), nullptr, false, wrap_width).y +
                       2 * ImGui::GetStyle().WindowPadding.y;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, rgb(0x5A2A1E));
  ImGui::BeginChild("error", {0, std::min(height, px(120))}, false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NavFlattened);
  ImGui::PopStyleColor();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap_width);
  text(session.error());
  ImGui::PopTextWrapPos();
  ImGui::SameLine(ImGui::GetContentRegionMax().x - px(66));
  if (ImGui::SmallButton("Dismiss")) session.set_error("");
  ImGui::EndChild();
}

}  // namespace tilecast::gui
