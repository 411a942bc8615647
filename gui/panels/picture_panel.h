// A pass's captured image, with heatmaps, the tile grid and the selected draws on top.
#pragma once

#include <tuple>
#include <utility>
#include <vector>

#include "gui/model/derived.h"
#include "gui/model/screen_map.h"
#include "gui/model/session.h"
#include "gui/panels/overlay.h"
#include "gui/widgets/theme.h"

namespace tilecast::gui {

struct PictureState {
  size_t overlay_kind = kTimeOverlay;
  double opacity = 0.55;
  bool shows_grid = false;
  bool flipped = false;
  float zoom = 1;             // over the size that fits
  ImVec2 centre{0.5F, 0.5F};  // the point in the middle of the view, as shares of the picture

  using PassKey = std::pair<uint64_t, uint32_t>;  // a serial and a pass
  Derived<PassKey, report::Picture> picture;
  Cached<PassKey, Texture> texture;
  Cached<std::pair<PassKey, size_t>, Overlay> overlay;
  Cached<std::pair<PassKey, uint64_t>, std::vector<Segment>> outline;
  Cached<std::pair<PassKey, uint64_t>, std::vector<DrawShare>> tile_draws;
};

void draw_picture(PictureState& state, Session& session, const UploadTexture& upload);

}  // namespace tilecast::gui
