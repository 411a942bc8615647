#include "gui/widgets/theme.h"

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "capture/launch/capture_program.h"
#include "report/study/priced_frame.h"

namespace tilecast::gui {
namespace {

constexpr float kBodySize = 15;

// Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 9> kGlyphRanges = {0x0020, 0x017F, 0x0370, 0x04FF, 0x2010,
                                                 0x2044, 0x2212, 0x2212, 0};

void load_fonts(float scale) {
  constexpr const char* kRegular = "Roboto-Regular.ttf";
  constexpr const char* kMedium = "Roboto-Medium.ttf";
  constexpr std::pair<const char*, float> kFaces[] = {
      {kRegular, kBodySize}, {kMedium, kBodySize}, {kRegular, 13}, {kMedium, 26}};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const auto& [file, size] : kFaces) {
    const std::string path = installed_file(std::filesystem::path("share/tilecast/fonts") / file);
    atlas.AddFontFromFileTTF(path.c_str(), std::round(size * scale), nullptr, kGlyphRanges.data());
  }
  atlas.Build();
}

void set_colours(ImGuiStyle& style) {
  constexpr ImU32 kHovered = rgb(0x333946);
  constexpr ImU32 kChosen = rgb(0x2D4C7C);
  constexpr ImU32 kClear = 0;
  constexpr std::pair<ImGuiCol, ImU32> kColours[] = {
      {ImGuiCol_Text, kText},
      {ImGuiCol_TextDisabled, kFaint},
      {ImGuiCol_WindowBg, kGround},
      {ImGuiCol_ChildBg, kClear},
      {ImGuiCol_PopupBg, rgb(0x20242C)},
      {ImGuiCol_Border, kLine},
      {ImGuiCol_FrameBg, rgb(0x2B303A)},
      {ImGuiCol_FrameBgHovered, kHovered},
      {ImGuiCol_FrameBgActive, kHovered},
      {ImGuiCol_TitleBg, kRaised},
      {ImGuiCol_TitleBgActive, kChosen},
      {ImGuiCol_MenuBarBg, kGround},
      {ImGuiCol_ScrollbarBg, kClear},
      {ImGuiCol_ScrollbarGrab, rgb(0x434A58)},
      {ImGuiCol_CheckMark, kAccent},
      {ImGuiCol_SliderGrab, kClear},
      {ImGuiCol_SliderGrabActive, kClear},
      {ImGuiCol_Button, rgb(0x2F3541)},
      {ImGuiCol_ButtonHovered, rgb(0x3C4454)},
      {ImGuiCol_ButtonActive, kChosen},
      {ImGuiCol_Header, kChosen},
      {ImGuiCol_HeaderHovered, rgb(0x6EA8FE, 50)},
      {ImGuiCol_HeaderActive, kChosen},
      {ImGuiCol_Separator, kLine},
      {ImGuiCol_Tab, kClear},
      {ImGuiCol_TabHovered, kHovered},
      {ImGuiCol_TabActive, kChosen},
      {ImGuiCol_TabUnfocused, kClear},
      {ImGuiCol_TabUnfocusedActive, kChosen},
      {ImGuiCol_PlotHistogram, kAccent},
      {ImGuiCol_TableHeaderBg, kRaised},
      {ImGuiCol_TableBorderStrong, kLine},
      {ImGuiCol_TableBorderLight, kRaised},
      {ImGuiCol_TableRowBgAlt, rgb(0xFFFFFF, 5)},
      {ImGuiCol_NavHighlight, kAccent},
      {ImGuiCol_ModalWindowDimBg, rgb(0x000000, 140)}};
  for (const auto& [part, colour] : kColours)
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
}

}  // namespace

ImU32 colour_of(Unit unit) { return rgb(report::unit_colour(unit)); }

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void apply_theme(float scale) {
  load_fonts(scale);
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  set_colours(style);
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {8, 4};
  style.CellPadding = {5, 2};
  style.ScrollbarSize = 11;
  style.GrabMinSize = 12;
  style.WindowBorderSize = 0;
  style.ChildRounding = style.PopupRounding = 5;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
  style.ScaleAllSizes(scale);
}

float px(float length) { return std::round(length * font(Font::kBody)->FontSize / kBodySize); }

}  // namespace tilecast::gui
