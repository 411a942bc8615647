// The heatmaps that can be laid over a picture.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gui/widgets/texture.h"

namespace tilecast::gui {

struct OverlayKind {
  const char* name;  // on the command line
  const char* title;
  const char* help;
  float CellCost::*measure = nullptr;  // null for the first two: none, and the limiting unit
  std::string (*format)(double) = nullptr;
};

inline constexpr size_t kNoOverlay = 0;
inline constexpr size_t kTimeOverlay = 2;

std::span<const OverlayKind> overlay_kinds();

struct Overlay {
  Heatmap map;
  Texture texture;          // a pixel for each cell; null if there is nothing to lay over
  float most = 0;           // the value with the hottest colour
  std::vector<Unit> units;  // that limit some cell
};

Overlay make_overlay(Heatmap map, size_t kind, const UploadTexture& upload);

void draw_legend(const Overlay& overlay, size_t kind);

// Every measure of the cell under a pixel, for a tooltip.
void describe_cell(const Heatmap& map, VkOffset2D pixel);

}  // namespace tilecast::gui
