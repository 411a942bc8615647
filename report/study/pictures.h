// What a frame looked like, and where on the screen its time went.
#pragma once

#include <cstdint>
#include <vector>

#include "capture/frame/frame.h"
#include "tile_model/heatmap.h"

namespace tilecast::report {

// Rows of opaque RGBA8; empty where there is nothing to show.
struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint8_t> rgba;
};

// The first layer of the first colour that the pass stored, or else of its depth. Where later
// passes go on drawing into that image, it is as they leave it.
Picture pass_picture(const Frame& frame, uint32_t pass);

// That of the last pass that draws into the presented image, or else into any colour.
Picture frame_picture(const Frame& frame);

// As 0xRRGGBB, for a share from 0 to 1. Lightness rises with it.
uint32_t heat_colour(double share);

struct HeatPicture {
  Picture picture;  // a pixel for each cell
  float most = 0;   // the value that has the hottest colour
};

HeatPicture heat_picture(const Heatmap& map, float CellCost::*measure);
Picture bottleneck_picture(const Heatmap& map);

}  // namespace tilecast::report
