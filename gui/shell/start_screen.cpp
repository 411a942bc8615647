#include "gui/shell/start_screen.h"

#include <algorithm>
#include <filesystem>

#include "gui/widgets/text.h"
#include "scenes/options/catalog.h"

namespace tilecast::gui {
namespace {

struct Offer {
  std::string input;
  std::string name;
  std::string remark;
};

void list_offers(const char* title, std::string_view help, const std::vector<Offer>& offers,
                 StartChoice& choice) {
  if (offers.empty()) return;
  section(title, help);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(6, 4));
  if (ImGui::BeginTable(title, 2, ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(170));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    for (const Offer& offer : offers) {
      // The arrow keys only move through this list.
      if (selectable_row(&offer - offers.data(), false) && GImGui->NavJustMovedToId == 0)
        choice.input = offer.input;
      fitted(offer.name, kAccent, Font::kBold);
      ImGui::TableNextColumn();
      fitted(offer.remark, kFaint);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

}  // namespace

StartChoice draw_start_screen(std::span<const std::string> recent, ImVec2 room) {
  const ImVec2 size = ImMin(room, px(680, 420 + 24 * recent.size()));
  ImGui::SetCursorPos(ImGui::GetCursorPos() + ImFloor((room - size) / 2));
  ImGui::BeginChild("start", size, false, ImGuiWindowFlags_NavFlattened);
  ImGui::Dummy(px(0, 16));
  text("tilecast", kText, Font::kLarge);
  text("See where a frame's time goes on a mobile GPU, and try the fix.", kFaint);
  ImGui::Dummy(px(0, 8));
  StartChoice choice{ImGui::Button("Open a file…", px(130, 0))};
  ImGui::SameLine();
  text("or drop a .tcap, .gfxr, .gltf or .glb file on this window", kFaint);

  std::vector<Offer> files;
  for (const std::filesystem::path input : recent) {
    if (input.has_parent_path()) files.push_back({input, input.filename(), input.parent_path()});
  }
  list_offers("Recent", "The files that you opened last.", files, choice);
  std::vector<Offer> scenes;
  for (const scenes::BundledScene& scene : scenes::bundled_scenes()) {
    scenes.push_back(
        {std::string(scene.name), std::string(scene.name), std::string(scene.summary)});
  }
  list_offers("Bundled scenes",
              "Each is drawn and captured when you open it, which needs a Vulkan driver.", scenes,
              choice);
  ImGui::EndChild();
  return choice;
}

}  // namespace tilecast::gui
