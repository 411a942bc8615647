#include "gui/widgets/slider.h"

#include <algorithm>
#include <cmath>

#include "gui/widgets/theme.h"

namespace tilecast::gui {

bool slider(const char* id, double& value, const SliderRange& range, const char* format) {
  const bool logarithmic = range.logarithmic && range.least > 0;
  const bool changed =
      ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &range.least, &range.most, format,
                          logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  if (range.most <= range.least || ImGui::TempInputIsActive(ImGui::GetItemID())) return changed;
  const double within = std::clamp(value, range.least, range.most);
  const double share = logarithmic
                           ? std::log(within / range.least) / std::log(range.most / range.least)
                           : (within - range.least) / (range.most - range.least);
  const ImRect frame(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  const ImVec2 end(ImLerp(frame.Min.x, frame.Max.x, share), frame.Max.y);
  ImGui::GetWindowDrawList()->AddRectFilled(
      frame.Min, end, kMarkedGround, ImGui::GetStyle().FrameRounding, ImDrawFlags_RoundCornersLeft);
  ImGui::GetWindowDrawList()->AddRectFilled(frame.GetBL() - px(0, 2), end, kAccent);
  return changed;
}

}  // namespace tilecast::gui
