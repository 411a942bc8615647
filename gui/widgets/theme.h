// Colours, fonts and sizes.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <cstdint>

#include "tile_model/estimate.h"

namespace tilecast::gui {

constexpr ImU32 rgb(uint32_t hex, uint8_t alpha = 255) {
  return IM_COL32(hex >> 16 & 0xFF, hex >> 8 & 0xFF, hex & 0xFF, alpha);
}

inline constexpr ImU32 kGround = rgb(0x101216);
inline constexpr ImU32 kPanel = rgb(0x1A1D23);
inline constexpr ImU32 kRaised = rgb(0x262A33);
inline constexpr ImU32 kLine = rgb(0x363C48);
inline constexpr ImU32 kText = rgb(0xE4E7EC);
inline constexpr ImU32 kFaint = rgb(0x949CAB);
inline constexpr ImU32 kAccent = rgb(0x6EA8FE);
inline constexpr ImU32 kMarkedGround = rgb(0x6EA8FE, 36);
// These two never stand alone: a word or a sign says the same.
inline constexpr ImU32 kGood = rgb(0x5FD0B0);
inline constexpr ImU32 kBad = rgb(0xFF8A65);

ImU32 colour_of(Unit unit);

enum class Font : uint8_t { kBody, kBold, kSmall, kLarge };
ImFont* font(Font which);

// Loads the fonts and sets the style of the current context. `scale` is 1 at 96 dots an inch.
void apply_theme(float scale);

// A length given at a scale of 1.
float px(float length);
inline ImVec2 px(float x, float y) { return {px(x), px(y)}; }

}  // namespace tilecast::gui
