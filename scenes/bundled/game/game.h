#pragma once

#include "scenes/content/scene.h"

namespace tilecast::scenes {

// A lakeside village in the evening sun, in metres, with the lake's surface at y = 0. `detail`
// multiplies the trees, rocks and grass, and refines the pines.
Scene game_scene(uint32_t detail);

}  // namespace tilecast::scenes
